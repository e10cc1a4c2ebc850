import type { Claim } from '../claims/claim';
import { readClaims } from '../claims/read';
import { readWorking } from '../claims/working';
import type { Evidence, Fact } from '../evidence/fact';
import type { Glossary } from '../glossary';
import { refuseIfTooLarge } from '../limits';
import type { Figure } from '../text/figures';
import { scaleNotesIn } from '../text/money';
import { Arithmetic, type Neighbour } from './arithmetic';
import type { Binding } from './binding';
import { checkConsistency } from './consistency';
import { followsFromEvidence } from './dates';
import { Description } from './description';
import { checkExtreme } from './extremes';
import { checkAskedEntity, checkInterval } from './framing';
import { intentOf } from './intent';
import {
  exceedsItsList,
  isConstant,
  isCountOf,
  isOpenToDoubt,
  isSmallCount,
  isTimeBetweenClocks,
  satisfiesBound,
} from './leniency';
import { isSameKind, type Match, Matcher } from './match';
import { fits, significantDigits, toleranceOf } from './precision';
import { type Rival, RivalSearch } from './rivals';

export interface Answer {
  readonly text: string;
  /** The question, then the ones before it. */
  readonly questions: readonly string[];
  /** What earlier answers of the conversation established. Computed only if needed. */
  readonly earlier?: () => readonly Binding[];
}

const MOST_SOURCES_TRIED = 6;
const NEIGHBOURS = 40;

/** Whether two figures are the same amount, one of them perhaps rounded, rescaled or given as a percentage. */
function restates(figure: Figure, earlier: Figure): boolean {
  const isPercent = ({ unit }: Figure): boolean => unit?.dimension === 'percent';
  if (isPercent(figure) ? earlier.currency : isPercent(earlier) && figure.currency) return false;
  const rescaled =
    (earlier.value * (earlier.scale ?? 1) * (earlier.unit?.factor ?? 1)) /
    (figure.scale ?? 1) /
    (figure.unit?.factor ?? 1);
  const asWritten = !figure.scale || !earlier.scale ? [earlier.value] : [];
  const asShare = isPercent(figure) === isPercent(earlier) ? [] : [earlier.value * (isPercent(figure) ? 100 : 0.01)];
  return [rescaled, ...asWritten, ...asShare].some((size) => fits(figure, size, toleranceOf(figure)));
}

interface Source {
  readonly match: Match;
  readonly rival?: Rival;
}

function faultOf(claim: Claim, source: Source | undefined): Binding | undefined {
  if (!source) return undefined;
  const { fact, slip } = source.match;
  if (slip) return { claim, kind: 'misstated', fact, slip };
  return source.rival && { claim, kind: 'swapped', fact, rival: source.rival, differsIn: source.rival.differsIn };
}

/** Stage 3: ties each claim of one answer to a fact or to arithmetic, or says why it cannot. */
class Binder {
  private readonly bindings: Binding[] = [];
  private readonly matcher: Matcher;
  private readonly arithmetic: Arithmetic;
  private readonly matches: Map<Claim, Match[]>;

  constructor(
    private readonly answer: Answer,
    private readonly read: ReturnType<typeof readClaims>,
    private readonly evidence: Evidence,
    private readonly glossary: Glossary,
  ) {
    this.matcher = new Matcher(evidence, scaleNotesIn(answer.text));
    this.arithmetic = new Arithmetic(
      evidence,
      this.matcher,
      answer.questions[0] ?? '',
      readWorking(answer.text, read.figures),
    );
    this.matches = new Map(read.claims.map((claim) => [claim, this.matcher.matchesOf(claim)]));
  }

  bindAll(): Binding[] {
    for (const claim of this.read.claims) this.bindings.push(this.bind(claim));
    const checked = this.bindings.map((binding) =>
      checkAskedEntity(checkInterval(checkExtreme(binding, this.evidence, this.matcher)), this.answer, this.glossary),
    );
    return checkConsistency(checked, this.evidence.currencies.size > 0);
  }

  private bind(claim: Claim): Binding {
    const description = new Description(claim, this.glossary.fiscalStart);
    const matches = this.matches.get(claim) ?? [];
    const isOperand = this.arithmetic.isOperand(claim);
    const worked = claim.date ? undefined : this.arithmetic.checkWorking(claim);
    if (worked?.kind === 'derived' && !isOperand) return worked;

    // A formula names all of its terms at once, so its words say nothing of any one figure.
    const exact = this.bestOf(
      description,
      matches.filter(({ slip }) => !slip),
      isOperand,
    );
    if (exact && !exact.rival) return { claim, kind: 'grounded', match: exact.match };
    if (claim.date) return this.bindDate(description, exact);
    if (isOperand && isConstant(claim.figure)) return { claim, kind: 'unchecked' };
    if (worked) return worked;

    const slipped = this.bestOf(
      description,
      matches.filter((match) => match.slip && this.isPlausible(description, match)),
      isOperand,
    );
    const source = slipped?.rival ? exact : (slipped ?? exact);
    const fault = faultOf(claim, source);
    const best = this.bestDescribed(description);
    const closest = this.ifNamed(description, best);
    const intent = intentOf(description, best, source?.match.fact);
    const { named, isLookUp } = intent;
    // "So the answer is 5" repeats a figure. "Sales in 2018 were 5" is a claim of its own, whatever came before.
    const isOwnClaim = fault !== undefined && (isLookUp || (exact?.rival?.ring === 0 && intent.operations.size === 0));
    const repeated = isOwnClaim ? undefined : this.repetition(claim, this.bindings.slice(-NEIGHBOURS));
    if (repeated && !(fault?.kind === 'misstated' && fault.slip.of !== 'scale' && repeated.kind === 'grounded'))
      return repeated;
    if (!named && isTimeBetweenClocks(claim, this.evidence)) return { claim, kind: 'unchecked' };
    if (
      isSmallCount(claim.figure) &&
      !exceedsItsList(claim, this.evidence) &&
      (!(named && isCountOf(claim, named)) ||
        (named.value > claim.figure.value * 4 && this.evidence.sizes.has(claim.figure.value)))
    )
      return { claim, kind: 'unchecked' };

    // Where a fact explains the figure, only arithmetic that the clause itself speaks of is a better explanation.
    const mayBeDerived = !fault || isOperand || (intent.operations.size > 0 && !isLookUp);
    const derived = mayBeDerived ? this.arithmetic.search(description, this.neighboursOf(claim), intent) : undefined;
    const explained = derived ?? fault ?? this.repetition(claim, this.answer.earlier?.() ?? []);
    if (explained) return explained;
    const isExcused =
      satisfiesBound(claim, closest ? [closest] : this.evidence.facts) ||
      (!named && isOpenToDoubt(claim, this.evidence));
    return isExcused || (claim.figure.value === 0 && named?.origin !== 'data')
      ? { claim, kind: 'unchecked' }
      : { claim, kind: 'unsourced', closest };
  }

  /** The likeliest source among the facts of equal value: one that nothing describes better, if there is one. */
  private bestOf(description: Description, matches: readonly Match[], isAnyGood: boolean): Source | undefined {
    const byFact = new Map(matches.map((match) => [match.fact, match]));
    const beaten: { match: Match; rival: Rival }[] = [];
    const ranked = description.closest([...byFact.keys()], MOST_SOURCES_TRIED);
    for (const fact of ranked) {
      const match = byFact.get(fact) as Match;
      const rival =
        isAnyGood || fact.origin === 'said' || fact.origin === 'name' ? undefined : this.rivalOf(description, fact);
      // A number that merely occurs somewhere does not excuse one that plainly comes from the wrong cell.
      const isCoincidence =
        beaten.length > 0 && beaten[0]?.rival.ring === 0 && description.fit(fact) <= 0 && fact.origin !== 'said';
      if (rival) beaten.push({ match, rival });
      else if (!isCoincidence) return { match };
    }
    return beaten[0];
  }

  private rivalOf(description: Description, source: Fact): Rival | undefined {
    const { claim } = description;
    const agrees = (fact: Fact): boolean =>
      this.matcher.match(claim, fact) !== undefined && !this.matcher.match(claim, fact)?.slip;
    const rival = new RivalSearch(description, source).best(this.evidence.facts, agrees);
    if (!rival) return undefined;
    // If the answer gives the rival's value too, the borrowed context was that figure's and not this one's.
    const isGivenToo = this.neighboursOf(claim).some(
      ({ claim: other }) =>
        (rival.ring > 0 || (other.sentence === claim.sentence && other.clause === claim.clause && claim.isBaseline)) &&
        this.matches.get(other)?.some(({ fact, slip }) => fact === rival.fact && !slip),
    );
    return isGivenToo ? undefined : rival;
  }

  /** Few digits agree with some fact by chance, so then the context must point at that fact. */
  private isPlausible(description: Description, { fact }: Match): boolean {
    const digits = significantDigits(description.claim.figure);
    const isPointedAt =
      fact.labels.some((label) => description.isNamedAnywhere(label)) ||
      (digits > 1 && description.labelFit(fact) >= 0.5);
    return (
      digits >= 4 ||
      (digits > 1 && isPointedAt) ||
      (digits > 0 && !description.claim.figure.isWord && description.isNamedByClause(fact)) ||
      (digits > 1 && this.evidence.facts.length <= 8)
    );
  }

  private repetition(claim: Claim, earlier: readonly Binding[]): Binding | undefined {
    const isSound = ({ kind }: Binding): boolean => kind === 'grounded' || kind === 'derived';
    const same = earlier.findLast(
      (binding) => !binding.claim.date && isSound(binding) && restates(claim.figure, binding.claim.figure),
    );
    return same && { ...same, claim };
  }

  /** The answer's other amounts: those of the same sentence and those before it, nearest first, and then later ones. */
  private neighboursOf(claim: Claim): Neighbour[] {
    const index = this.bindings.length;
    const before = this.read.claims.slice(Math.max(index - NEIGHBOURS, 0), index).reverse();
    const after = this.read.claims.slice(index + 1, index + NEIGHBOURS);
    const sourceOf = (other: Claim): Fact | undefined => {
      const binding = this.bindings.findLast((each) => each.claim === other);
      return binding?.kind === 'grounded'
        ? binding.match.fact
        : binding
          ? undefined
          : this.matches.get(other)?.find(({ slip }) => !slip)?.fact;
    };
    const isBeside = (other: Claim): boolean => other.sentence === claim.sentence;
    // A later figure may have been worked out from this one, so it counts only if it has a source of its own.
    const later = after.filter((other) => sourceOf(other));
    return [
      ...before.filter(isBeside),
      ...later.filter(isBeside),
      ...before.filter((other) => !isBeside(other)),
      ...later.filter((other) => !isBeside(other)),
    ]
      .filter((other) => Boolean(other.date) === Boolean(claim.date))
      .map((other) => ({ claim: other, fact: sourceOf(other) }));
  }

  private bestDescribed(description: Description): Fact | undefined {
    const isStructured = ({ origin }: Fact): boolean => origin === 'data' || origin === 'table';
    return description.closest(
      this.evidence.facts.filter((fact) => isStructured(fact) && isSameKind(description.claim, fact)),
      1,
    )[0];
  }

  private ifNamed(description: Description, fact: Fact | undefined): Fact | undefined {
    return fact?.labels.some((label) => description.isNamedAnywhere(label)) ? fact : undefined;
  }

  private bindDate(description: Description, exact: Source | undefined): Binding {
    const { claim } = description;
    const fault = faultOf(claim, exact);
    if (fault) return fault;
    if (followsFromEvidence(claim, this.evidence, this.read.figures, this.answer.questions.join(' ')))
      return { claim, kind: 'unchecked' };
    return { claim, kind: 'unsourced', closest: this.ifNamed(description, this.bestDescribed(description)) };
  }
}

export function bindAnswer(answer: Answer, evidence: () => Evidence, glossary: Glossary): Binding[] {
  const read = readClaims(answer.text, answer.questions, glossary);
  if (read.claims.length === 0) return [];
  refuseIfTooLarge(read.claims.length, evidence().facts.length);
  return new Binder(answer, read, evidence(), glossary).bindAll();
}
