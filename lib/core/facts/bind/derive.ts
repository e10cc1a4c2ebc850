import type { Fact } from '../evidence/fact';
import type { Figure } from '../text/figures';
import { comparePeriods, monthNumberOf } from '../text/periods';
import { joinsAnecdotes } from './anecdotes';
import { type Candidate, compounded, type Operand, type Operation, ofMany, ofOne, ofThree, ofTwo } from './operations';
import { fits, significantDigits, toleranceOf } from './precision';

export interface NearbyFacts {
  /** Those that the context describes best, best first. */
  readonly near: readonly Fact[];
  /** The best one's values over time. */
  readonly overTime: readonly Fact[];
  /** The rows and columns that they stand in. */
  readonly lists: readonly (readonly Fact[])[];
  /** Short lists that they are items of. */
  readonly itemised: readonly (readonly Fact[])[];
  /** The lengths of short lists, such as a booking's passengers. */
  readonly counts: readonly number[];
}

export interface DeriveRequest {
  readonly figure: Figure;
  /** Figures that the answer or the question states, nearest first. */
  readonly stated: readonly Operand[];
  /** Those of them that are about the same thing as the figure. */
  readonly alike: readonly Operand[];
  readonly inOrder: readonly Operand[];
  /** What the nearest of them were rounded from. */
  readonly unrounded: readonly Operand[];
  /** Those that come before it, nearest first, with any repeats. */
  readonly before: readonly Operand[];
  readonly facts: () => NearbyFacts;
  readonly operandOf: (fact: Fact) => Operand;
  /** The operations that the text speaks of. */
  readonly cued: ReadonlySet<Operation>;
  /** Set where the text names a fact and gives another value, which only a total, an average or a rate of it excuses. */
  readonly isLookUp: boolean;
  /** Set where nothing asks for arithmetic, and the evidence holds no statements to analyse. */
  readonly isRetelling: boolean;
  /** Set where the ledger's formulas are tried next, so that less need be left to luck here. */
  readonly isWary: boolean;
}

/** Results of one way of choosing operands, and how likely it may be to explain a number that was made up. */
interface Search {
  readonly candidates: readonly Candidate[];
  readonly chance: number;
}

const [LIKELY, PLAUSIBLE, REMOTE] = [1, 0.1, 0.01];
const MISTAKEN_FOR_FACTS: readonly Operation[] = ['sum', 'average', 'run rate'];
const MOST_FOR_TRIPLES = 6;
const LONGEST_RUN = 13;

function pairsOf<T>(items: readonly T[], isRelated: (a: T, b: T) => boolean = () => true): [T, T][] {
  return items.flatMap((a, index) =>
    items.slice(index + 1).flatMap((b): [T, T][] => (isRelated(a, b) ? [[a, b]] : [])),
  );
}

function ofPairs(operands: readonly Operand[]): Candidate[] {
  return pairsOf(operands).flatMap((pair) => ofTwo(...pair));
}

function ofRuns(operands: readonly Operand[]): Candidate[] {
  const candidates: Candidate[] = [];
  for (let from = 0; from < Math.min(operands.length, 2 * LONGEST_RUN); from++) {
    for (let to = from + 3; to <= Math.min(operands.length, from + LONGEST_RUN); to++)
      candidates.push(...ofMany(operands.slice(from, to)));
  }
  return candidates;
}

function ofWhole(operands: readonly Operand[]): Candidate[] {
  return operands.length > 1 ? ofMany(operands).filter(({ operation }) => operation !== 'difference') : [];
}

/** A total that stands under its items. */
function ofLastFew(before: readonly Operand[]): Candidate[] {
  return before.slice(1, LONGEST_RUN).flatMap((_, index) => ofMany(before.slice(0, index + 2)).slice(0, 1));
}

/** Among one figure's peers, such as the same ratio for each year: their total and average, and the gaps to it. */
function ofItsLike(one: Operand, all: readonly Operand[]): Candidate[] {
  const isLike = ({ value, scale, isPercent }: Operand): boolean =>
    isPercent === one.isPercent && scale === one.scale && value / one.value > 1 / 2 && value / one.value < 2;
  const peers = all.filter(isLike);
  const gaps = peers.flatMap((peer) => (peer.value === one.value ? [] : ofTwo(one, peer)));
  return [...ofWhole(peers), ...gaps.filter(({ operation }) => operation === 'difference')];
}

/** Facts can be set against each other if they differ in one way: their period, or a label. */
function areComparable(a: Fact, b: Fact): boolean {
  const isSameTime = a.period === b.period || (a.period && b.period && comparePeriods(a.period, b.period) === 'same');
  const differing = a.labels.filter((label) => !b.labels.includes(label)).length;
  return isSameTime
    ? differing <= 2 || a.series === b.series
    : differing === 0 || (a.series === b.series && a.origin === 'data');
}

/** From the likeliest operands outwards, so that a wider search is made only when a narrow one fails. */
function* searches({
  stated,
  alike,
  inOrder,
  unrounded,
  before,
  facts,
  operandOf,
  isLookUp,
}: DeriveRequest): Generator<Search> {
  const byKind = [true, false].map((isPercent) => inOrder.filter((operand) => operand.isPercent === isPercent));
  yield { chance: LIKELY, candidates: [...ofPairs(stated.slice(0, 3)), ...ofPairs(alike), ...ofWhole(alike)] };
  yield {
    chance: LIKELY,
    candidates: [...stated.slice(0, 2).flatMap(ofOne), ...byKind.flatMap(ofWhole), ...ofLastFew(before)],
  };

  yield { chance: PLAUSIBLE, candidates: isLookUp ? [] : stated.slice(0, 3).flatMap((one) => ofItsLike(one, inOrder)) };

  yield { chance: PLAUSIBLE, candidates: [...ofPairs(unrounded.slice(0, 2)), ...unrounded.flatMap(ofOne)] };

  const { near, overTime, lists, itemised, counts } = facts();
  const ofFacts = (pair: [Fact, Fact]): Candidate[] => ofTwo(operandOf(pair[0]), operandOf(pair[1]));
  const ordered = (list: readonly Fact[]): Operand[] =>
    list.toSorted((a, b) => monthNumberOf(a.period ?? {}) - monthNumberOf(b.period ?? {})).map(operandOf);
  const [best] = near;
  const withBest =
    best && overTime.length <= LONGEST_RUN
      ? overTime.flatMap((other) => (other === best ? [] : ofFacts([best, other])))
      : [];
  const totals = lists.map(ordered).flatMap(ofWhole);
  // An answer that has just set out two figures of the thing is working from those.
  const isSetOut = alike.length > 1;
  yield {
    chance: isSetOut ? REMOTE : LIKELY,
    candidates: [
      ...withBest,
      ...totals,
      ...near.slice(0, 1).map(operandOf).flatMap(ofOne),
      ...(isLookUp ? [] : pairsOf(near.slice(0, 3), areComparable).flatMap(ofFacts)),
    ],
  };
  if (isSetOut) yield { chance: PLAUSIBLE, candidates: totals.filter(({ operation }) => operation === 'sum') };
  const bills = itemised.flatMap((items) => ofMany(items.map(operandOf)).slice(0, 1));
  yield { chance: isSetOut ? PLAUSIBLE : LIKELY, candidates: bills };
  yield {
    chance: PLAUSIBLE,
    candidates: bills.flatMap((bill) => counts.map((count) => ({ ...bill, value: bill.value * count }))),
  };
  if (isLookUp) return yield { chance: REMOTE, candidates: [...ofRuns(ordered(overTime)), ...byKind.flatMap(ofRuns)] };

  const parts = [...stated.slice(0, 2), ...near.slice(0, 3).map(operandOf)];
  const shares = totals.flatMap(({ operation, operands, value }): Candidate[] =>
    operation === 'sum'
      ? parts.map((part) => ({
          operation: 'ratio',
          operands: [part, ...operands],
          value: part.value / value,
          kind: 'ratio',
        }))
      : [],
  );
  const isOwnShare = ({ operands: [part, ...items] }: Candidate): boolean =>
    items.some(({ value }) => value === part?.value);
  yield { chance: PLAUSIBLE, candidates: [...ofPairs(stated), ...byKind.flatMap(ofRuns)] };
  yield { chance: PLAUSIBLE, candidates: shares.filter(isOwnShare) };
  yield {
    chance: isSetOut ? REMOTE : PLAUSIBLE,
    candidates: [...pairsOf(near, areComparable).flatMap(ofFacts), ...lists.map(ordered).flatMap(ofRuns), ...shares],
  };
  const mixed = (fromAnswer: number, fromFacts: number): Candidate[] =>
    stated
      .slice(0, fromAnswer)
      .flatMap((operand) => near.slice(0, fromFacts).flatMap((fact) => ofTwo(operand, operandOf(fact))));
  yield { chance: isSetOut ? REMOTE : PLAUSIBLE, candidates: mixed(2, 3) };
  yield { chance: REMOTE, candidates: mixed(4, near.length) };
  const asOperands = bills.flatMap(({ value, operands: [first] }) => (first ? { ...first, value } : []));
  yield {
    chance: PLAUSIBLE,
    candidates: [...stated.slice(0, 3), ...asOperands]
      .flatMap((a) => asOperands.flatMap((b) => ofTwo(a, b)))
      .filter(({ operation }) => operation === 'difference'),
  };
  const unstated = near.map(operandOf).filter(({ value }) => !stated.some((other) => other.value === value));
  const few = [...stated, ...unstated].slice(0, MOST_FOR_TRIPLES);
  yield {
    chance: stated.length >= 3 ? PLAUSIBLE / 2 : REMOTE,
    candidates: few.flatMap((a, index) => pairsOf(few.slice(index + 1)).flatMap(([b, c]) => ofThree(a, b, c))),
  };
}

/** A large figure plus or minus a tiny one is the large one again, and shows nothing. */
function isTrivial({ operation, value, operands }: Candidate): boolean {
  return (
    operation !== 'average' &&
    operands.some((operand) => Math.abs(Math.abs(value) - Math.abs(operand.value)) < Math.abs(value) * 0.001)
  );
}

/** With no word of arithmetic anywhere: a number in words, or figures that merely occur in a text. */
function isFarFetched({ operands }: Candidate, { isWord }: Figure): boolean {
  return isWord || operands.some(({ isStated, mayBeScaled }) => !isStated && mayBeScaled);
}

/** Money may be multiplied by a number of days or people, and is never added to one. */
function addsACount({ operation, operands }: Candidate): boolean {
  return ['sum', 'difference', 'average'].includes(operation) && operands.some(({ isCount }) => isCount);
}

/** Amounts in statements are mostly added and taken away, and seldom multiplied. */
function waryLimit({ operation }: Candidate, chance: number): number {
  const limit = chance === LIKELY ? PLAUSIBLE : chance / 20;
  return operation === 'product' ? limit / 10 : limit;
}

/** What a result would be written as, in the figure's own scale and unit. */
function readingsOf({ kind, value, operands: [first] }: Candidate, { unit, scale, currency }: Figure): number[] {
  if (unit?.dimension === 'percent')
    return kind === 'amount' ? [] : [(kind === 'ratio' ? value * 100 : value) / unit.factor];
  if (kind === 'ratio')
    return currency || scale
      ? []
      : unit?.name === 'day'
        ? [value * 365, value * 360]
        : unit
          ? []
          : [value, value * 100];
  if (kind === 'points') return currency || scale ? [] : [value];
  if (first?.scale) return scale ? [(value * first.scale) / scale] : [value, value * first.scale];
  return scale && first?.mayBeScaled ? [value, value / scale, value / 1000] : [value / (scale ?? 1)];
}

/**
 * Finds arithmetic that gives the figure. Among enough results one always fits, so a result of a wide search counts
 * only if few others lie near it, given how many digits the figure shows.
 */
export function derive(request: DeriveRequest): Candidate | undefined {
  const { figure, cued, isLookUp, isWary } = request;
  const size = Math.abs(figure.value);
  const [exact, loose] = [toleranceOf(figure), toleranceOf(figure, true)];
  for (const { candidates, chance } of searches(request)) {
    const crowd = new Set<number>();
    const hits: { candidate: Candidate; miss: number; isCued: boolean }[] = [];
    const rates = cued.has('compound growth') ? candidates.flatMap(compounded) : [];
    for (const candidate of candidates.concat(rates)) {
      const { operation } = candidate;
      const isCued = cued.has(operation);
      // An operation that the text does not speak of is believed only of stated figures, or where it speaks of none.
      const isBelievable = isLookUp
        ? MISTAKEN_FOR_FACTS.includes(operation)
        : cued.size === 0 || candidate.operands.every((operand) => operand.isStated);
      if (!isCued && !isBelievable) continue;
      if (cued.size === 0 && isFarFetched(candidate, figure)) continue;
      if (request.isRetelling && joinsAnecdotes(candidate, isCued)) continue;
      if (isTrivial(candidate) || (figure.currency && addsACount(candidate))) continue;
      for (const reading of readingsOf(candidate, figure)) {
        const result = Math.abs(reading);
        if (result > size / 2 && result < size * 2) crowd.add(result);
        // The reach of "over 1,500" would take in some result of almost any search.
        if (!isCued && (figure.hedge === 'over' || figure.hedge === 'under') && Math.abs(result - size) > size * 0.01)
          continue;
        if (fits(figure, result, isCued || (chance === LIKELY && !isLookUp) ? loose : exact))
          hits.push({ candidate, miss: Math.abs(result - size), isCued });
      }
    }
    for (const { candidate, miss, isCued } of hits.sort(
      (a, b) => Number(b.isCued) - Number(a.isCued) || a.miss - b.miss,
    )) {
      const luck = (crowd.size * 2 * (miss <= exact ? exact : Math.max(loose, miss))) / (1.5 * size || 1);
      if (isWary && significantDigits(figure) > 2 && luck > waryLimit(candidate, chance)) continue;
      if (
        (isCued && chance === LIKELY) ||
        luck <= (isCued ? chance : chance === LIKELY && cued.size === 0 ? PLAUSIBLE : REMOTE)
      )
        return candidate;
    }
  }
  return undefined;
}
