import type { Glossary } from '../glossary';
import { INTERVALS, wordsOf } from '../text/words';
import type { Binding } from './binding';

// Faults that need no better match in the evidence, because the source itself contradicts the answer or the question.

const INTERVAL_NAMES: Record<string, string> = {
  yoy: 'year on year',
  qoq: 'quarter on quarter',
  mom: 'month on month',
  wow: 'week on week',
};

function intervalsIn(words: readonly string[]): string[] {
  return words.filter((word) => Object.hasOwn(INTERVALS, word));
}

/** A year-on-year figure that is called month-on-month. */
export function checkInterval(binding: Binding): Binding {
  if (binding.kind !== 'grounded' || !/year|month|quarter|week|[ymqw]o[ymqw]/i.test(binding.claim.clause))
    return binding;
  const { claim, match } = binding;
  const stated = intervalsIn(wordsOf(claim.clause));
  const [known, another] = stated.length > 0 ? intervalsIn(match.fact.labels.flatMap((label) => label.allWords)) : [];
  if (!known || another || stated.includes(known)) return binding;
  return { claim, kind: 'swapped', fact: match.fact, differsIn: 'period', detail: `which is ${INTERVAL_NAMES[known]}` };
}

/** The parent's figure where the subsidiary was asked for, or the other way round, as the config links them. */
export function checkAskedEntity(
  binding: Binding,
  answer: { text: string; questions: readonly string[] },
  glossary: Glossary,
): Binding {
  if (binding.kind !== 'grounded') return binding;
  const asked = answer.questions
    .map((question) => glossary.entitiesIn(wordsOf(question)))
    .find((found) => found.length > 0);
  if (!asked) return binding;
  const { claim, match } = binding;
  const owners = match.fact.labels.flatMap((label) => glossary.entitiesIn(label.allWords));
  const meant = asked.find((entity) => owners.some((owner) => glossary.areRelated(entity, owner)));
  if (!meant || owners.some((owner) => asked.includes(owner))) return binding;
  // An answer may bring in a relative by name, so long as it also speaks of the one that was asked about.
  const isOpenAboutIt = glossary.entitiesIn(wordsOf(claim.sentence)).some((named) => owners.includes(named));
  if (isOpenAboutIt && glossary.entitiesIn(wordsOf(answer.text)).includes(meant)) return binding;
  return {
    claim,
    kind: 'swapped',
    fact: match.fact,
    differsIn: 'entity',
    detail: `which is ${owners[0]}'s, and the question is about ${meant}`,
  };
}
