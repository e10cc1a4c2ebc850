import type { Fact } from '../evidence/fact';
import { wordsOf } from '../text/words';
import type { Description } from './description';
import { type Operation, operationsIn } from './operations';

/** Whether a clause quotes a fact or works something out. */
export interface Intent {
  /** The operations that it speaks of. The "total" of "total assets" is none, where that is a fact's name. */
  readonly operations: ReadonlySet<Operation>;
  /** The fact that it names outright. */
  readonly named?: Fact;
  /** It names one fact, and speaks of no arithmetic but perhaps a "total". */
  readonly isLookUp: boolean;
}

export function intentOf(description: Description, closest: Fact | undefined, source: Fact | undefined): Intent {
  const { clause, isBaseline } = description.claim;
  const ofName = new Set([closest, source].flatMap((fact) => fact?.labels ?? []).flatMap((label) => label.allWords));
  // The 5 of "up from 5" is a level, and no change.
  const rest = (isBaseline ? clause.replace(/.*\b(?:from|vs|versus|against|compared|than)\b/is, '') : clause).replace(
    /\w+/g,
    (word) => (ofName.delete(wordsOf(word)[0] ?? '') ? '' : word),
  );
  const named = closest && description.isNamedByClause(closest) ? closest : undefined;
  const isOfOnePeriod = (description.scopes[0]?.periods.length ?? 0) <= 1;
  const isLookUp = named !== undefined && isOfOnePeriod && operationsIn(rest.replace(/\btotal\b/i, '')).size === 0;
  return { operations: operationsIn(rest), named, isLookUp };
}
