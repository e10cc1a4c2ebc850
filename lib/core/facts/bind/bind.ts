import type { Claim } from '../claims/claim';
import { readClaims } from '../claims/read';
import { readWorking } from '../claims/working';
import type { Evidence, Fact } from '../evidence/fact';
import type { Glossary } from '../glossary';
import { refuseIfTooLarge } from '../limits';
import { scaleNotesIn } from '../text/money';
import { retellsAPassage } from './anecdotes';
import { Arithmetic, type Neighbour } from './arithmetic';
import type { Binding } from './binding';
import { checkConsistency } from './consistency';
import { followsFromEvidence } from './dates';
import { Description } from './description';
import { checkExtreme } from './extremes';
import { checkAskedEntity, checkInterval } from './framing';
import { type Intent, intentOf } from './intent';
import { Analysis } from './ledger/analysis';
import { isBeyondChecking, isConstant, isOpenToDoubt, isSmallCount, overcounts, satisfiesBound } from './leniency';
import { isSameKind, type Match, Matcher } from './match';
import { around, concludes, independentOf, isSound, nearestFirst, repetition } from './neighbours';
import { significantDigits } from './precision';
import { isNamedNearby, type Rival, RivalSearch } from './rivals';
import { isYardstick } from './yardsticks';

export interface Answer {
  readonly text: string;
  /** The question, then the ones before it. */
  readonly questions: readonly string[];
  /** What earlier answers of the conversation established. Computed only if needed. */
  readonly earlier?: () => readonly Binding[];
}

const MOST_SOURCES_TRIED = 6;
const MOST_IN_A_LOOK_UP = 8;
const MOST_REVIEWS = 3;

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

/** Among the many figures of a statement, one that was worked out may share its digits with some cell by chance. */
function isOpenToReview(binding: Binding, isAnalysis: boolean): boolean {
  if (binding.claim.date) return false;
  if (binding.kind === 'unsourced') return binding.computed === undefined;
  const mayBeChance = binding.kind === 'swapped' || (binding.kind === 'misstated' && binding.slip.of !== 'direction');
  return isAnalysis && mayBeChance && binding.fact !== undefined && significantDigits(binding.claim.figure) <= 3;
}

/** Stage 3: ties each claim of one answer to a fact or to arithmetic, or says why it cannot. */
class Binder {
  private readonly bindings: Binding[] = [];
  private readonly matcher: Matcher;
  private readonly arithmetic: Arithmetic;
  private readonly matches: Map<Claim, Match[]>;
  private readonly positions: Map<Claim, number>;
  /** Whether the answer is an analysis of financial statements, and no mere look-up in a table. */
  private readonly isAnalysis: boolean;
  private analysis?: Analysis;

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
    this.isAnalysis =
      this.matcher.hasFinancials &&
      (read.claims.length > MOST_IN_A_LOOK_UP || evidence.facts.some(({ line }) => line?.isFlattened));
    this.positions = new Map(read.claims.map((claim, index) => [claim, index]));
  }

  bindAll(): Binding[] {
    for (const claim of this.read.claims) this.bindings.push(this.bind(claim));
    for (let round = 0; round < MOST_REVIEWS && this.review(); ) round++;
    const checked = this.bindings.map((binding) =>
      checkAskedEntity(checkInterval(checkExtreme(binding, this.evidence, this.matcher)), this.answer, this.glossary),
    );
    return checkConsistency(checked, this.evidence.currencies.size > 0);
  }

  /**
   * An answer may state a result before the figures that it follows from, so what did not bind is tried again with
   * the whole answer in view. Tells whether anything was settled, which may settle more.
   */
  private review(): boolean {
    let hasSettled = false;
    for (const [index, binding] of this.bindings.entries()) {
      if (!isOpenToReview(binding, this.isAnalysis)) continue;
      const again = this.bind(binding.claim);
      const settled = isSound(again) ? again : this.analyse(binding);
      if (settled) this.bindings[index] = settled;
      hasSettled ||= settled !== undefined;
    }
    return hasSettled;
  }

  private analyse({ claim, kind }: Binding): Binding | undefined {
    if (!this.isAnalysis || this.arithmetic.isInFailedStep(claim)) return undefined;
    this.analysis ??= new Analysis(this.evidence, this.answer.questions[0] ?? '', this.bindings);
    const description = new Description(claim, this.glossary.fiscalStart);
    const neighbours = this.neighboursOf(claim).map((other) => this.bindingOf(other.claim));
    const isAmount = claim.figure.scale !== undefined || claim.figure.currency !== undefined;
    return this.analysis.explain({
      description,
      neighbours: neighbours.filter(isSound),
      isLookUp:
        concludes(claim, this.bindings[(this.positions.get(claim) ?? 0) - 1]) ||
        (isAmount && intentOf(description, this.bestDescribed(description), undefined).isLookUp),
      hasFault: kind !== 'unsourced' && (isAmount || kind === 'swapped'),
    });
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
    if (this.matcher.hasFinancials && isYardstick(claim, this.answer.text)) return { claim, kind: 'unchecked' };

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
    const isOwnClaim =
      fault !== undefined && (isLookUp || (isNamedNearby(exact?.rival) && intent.operations.size === 0));
    const { before, after } = this.soundAround(claim);
    const repeated = isOwnClaim ? undefined : repetition(claim, [...after, ...before]);
    if (repeated && !(fault?.kind === 'misstated' && fault.slip.of !== 'scale' && repeated.kind === 'grounded'))
      return repeated;
    if (isSmallCount(claim.figure) && overcounts(claim, this.answer.text, this.evidence))
      return { claim, kind: 'unsourced' };
    if (isBeyondChecking(claim, named, this.evidence) && !retellsAPassage(claim, this.evidence))
      return { claim, kind: 'unchecked' };

    // Where a fact explains the figure, only arithmetic that the clause itself speaks of is a better explanation.
    const mayBeDerived =
      !this.arithmetic.isInFailedStep(claim) && (!fault || isOperand || (intent.operations.size > 0 && !isLookUp));
    const derived = mayBeDerived ? this.derive(description, intent) : undefined;
    const explained = derived ?? fault ?? repetition(claim, this.answer.earlier?.() ?? []);
    if (explained) return explained;
    const isExcused =
      satisfiesBound(claim, closest ? [closest] : this.evidence.facts) ||
      (!named && isOpenToDoubt(claim, this.evidence));
    return isExcused || (claim.figure.value === 0 && named?.origin !== 'data')
      ? { claim, kind: 'unchecked' }
      : { claim, kind: 'unsourced', closest };
  }

  /** A figure with no source is the last thing to work from: it may itself follow from this one. */
  private derive(description: Description, intent: Intent): Binding | undefined {
    const all = this.neighboursOf(description.claim);
    const sourced = all.filter(({ claim }) => this.bindingOf(claim)?.kind !== 'unsourced');
    const search = (from: Neighbour[]): Binding | undefined =>
      this.arithmetic.search(description, from, intent, this.isAnalysis);
    return search(sourced) ?? (sourced.length < all.length ? search(all) : undefined);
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
    const agrees = (fact: Fact): boolean => {
      const match = this.matcher.match(claim, fact);
      return match !== undefined && !match.slip;
    };
    const rival = new RivalSearch(description, source).best(this.evidence.facts, agrees);
    if (!rival) return undefined;
    // If the answer gives the rival's value too, the borrowed context was that figure's and not this one's.
    const isGivenToo = this.neighboursOf(claim).some(
      ({ claim: other }) =>
        (rival.ring > 0 ||
          (source.list && !rival.fact.list && other.sentence === claim.sentence) ||
          (other.sentence === claim.sentence && other.clause === claim.clause && claim.isBaseline)) &&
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

  /** The answer's other amounts, nearest first. */
  private neighboursOf(claim: Claim): Neighbour[] {
    const { before, after } = around(this.read.claims, this.positions.get(claim) ?? 0);
    const sourceOf = (other: Claim): Fact | undefined => {
      const binding = this.bindingOf(other);
      if (binding) return binding.kind === 'grounded' ? binding.match.fact : undefined;
      return this.matches.get(other)?.find(({ slip }) => !slip)?.fact;
    };
    // A later figure may have been worked out from this one, so it counts only if it is known to stand without it.
    const independent = new Set(this.soundAround(claim).after.map((binding) => binding.claim));
    const later = after.filter((other) => independent.has(other) || sourceOf(other));
    return nearestFirst(claim, before, later).map((other) => ({ claim: other, fact: sourceOf(other) }));
  }

  private bindingOf(claim: Claim): Binding | undefined {
    return this.bindings[this.positions.get(claim) ?? -1];
  }

  private soundAround(claim: Claim): { before: Binding[]; after: Binding[] } {
    const { before, after } = around(this.bindings, this.positions.get(claim) ?? 0);
    return { before: before.filter(isSound), after: independentOf(claim, after) };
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
