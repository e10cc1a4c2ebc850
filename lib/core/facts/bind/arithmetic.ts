import type { Claim } from '../claims/claim';
import type { Side } from '../claims/working';
import type { Evidence, Fact } from '../evidence/fact';
import type { Figure } from '../text/figures';
import { comparePeriods } from '../text/periods';
import { EMPTY_WORDS, wordsOf } from '../text/words';
import { passageOf } from './anecdotes';
import type { Binding } from './binding';
import { derive, type NearbyFacts } from './derive';
import type { Description } from './description';
import type { Intent } from './intent';
import { isSmallCount } from './leniency';
import { dimensionOf, isSameKind, type Matcher } from './match';
import { misdescription } from './movement';
import { type Candidate, type Operand, type Operation, ofMany, operationsIn, written } from './operations';
import { fits, toleranceOf } from './precision';

const ROUNDED = 0.002;
const MOST_STATED = 12;
const MOST_ALIKE = 4;
const LONGEST_ITEMISED = 8;
const MOST_FACTS = 12;

/** Another figure of the answer, and its source if it has one. */
export interface Neighbour {
  readonly claim: Claim;
  readonly fact?: Fact;
}

/** Whether a side of an equation comes to this figure, allowing for percent against ratio and for a change of scale. */
function comesTo({ values }: Side, figure: Figure): boolean {
  const { unit, scale = 1 } = figure;
  const factors =
    unit?.dimension === 'percent' ? [1, 100, 100 / unit.factor] : [1, 1 / scale, ...(scale > 1 ? [1e-3] : [])];
  return values.some((value) => factors.some((factor) => fits(figure, value * factor, toleranceOf(figure, true))));
}

/** Checks figures that the answer worked out, whether it shows how or not. */
export class Arithmetic {
  private readonly asked: ReadonlySet<Operation>;
  private readonly stepTo = new Map<number, readonly [Side, Side]>();
  private readonly inWorking = new Set<number>();
  private readonly inFailedStep = new Set<number>();

  constructor(
    private readonly evidence: Evidence,
    private readonly matcher: Matcher,
    question: string,
    steps: readonly (readonly [Side, Side])[],
  ) {
    this.asked = operationsIn(question);
    for (const step of steps) {
      for (const { start } of step[1].figures) this.stepTo.set(start, step);
      for (const side of step)
        if (side.figures.length > 1) for (const { start } of side.figures) this.inWorking.add(start);
      const [
        left,
        {
          figures: [result, another],
        },
      ] = step;
      if (result && !another && left.isPlain && !comesTo(left, result))
        for (const { start } of left.figures) this.inFailedStep.add(start);
    }
  }

  isOperand({ start }: Claim): boolean {
    return this.inWorking.has(start);
  }

  /** An operand with no source, in a step that does not come out, is the likeliest reason why. */
  isInFailedStep({ start }: Claim): boolean {
    return this.inFailedStep.has(start);
  }

  /** The outcome of the written-out step that leads to this claim, if there is one that can be judged. */
  checkWorking(claim: Claim): Binding | undefined {
    const [left, right] = this.stepTo.get(claim.start) ?? [];
    if (!left || !right) return undefined;
    const isResult = right.figures.length === 1;
    const agrees = (value: number): boolean =>
      left.values.some((other) =>
        [1, 100, 0.01].some((factor) => Math.abs(other * factor - value) <= Math.abs(value) * 0.002),
      );
    if (isResult ? comesTo(left, claim.figure) : right.values.some(agrees)) {
      return {
        claim,
        kind: 'derived',
        working: `the working from ${left.figures.map(written).join(', ')}`,
        from: left.figures.map(({ value }) => value),
        isShown: true,
      };
    }
    const [value = 0] = left.values;
    const computed =
      claim.figure.unit?.dimension === 'percent' && Math.abs(value) < Math.abs(claim.figure.value) / 10
        ? value * 100
        : value;
    return isResult && left.isPlain ? { claim, kind: 'unsourced', computed } : undefined;
  }

  /** Looks for arithmetic that the answer did not write out. `neighbours` are its other figures, nearest first. */
  search(
    description: Description,
    neighbours: readonly Neighbour[],
    { operations, isLookUp }: Intent,
    isWary: boolean,
  ): Binding | undefined {
    const { claim } = description;
    if (claim.figure.unit?.dimension === 'rating') return this.averageRating(claim);
    const clauseWords = wordsOf(claim.clause);
    const cued = new Set([
      ...operations,
      ...(isLookUp || operations.size > 0 ? [] : [...operationsIn(claim.sentence), ...this.asked]),
    ]);
    if (this.isOperand(claim)) for (const operation of ['sum', 'difference', 'average'] as const) cued.add(operation);
    if (claim.figure.unit?.dimension === 'percent' && (cued.size > 0 || this.matcher.hasStatements) && !isLookUp)
      cued.add('ratio').add('change');

    const seen = new Set<number>();
    const isNew = ({ value }: { value: number }): boolean => !seen.has(value) && Boolean(seen.add(value));
    const others = neighbours
      .filter((other) => Math.abs(other.claim.figure.value) !== Math.abs(claim.figure.value))
      .filter(({ fact }) => !(claim.figure.currency && fact && dimensionOf(fact) === 'rating'))
      .slice(0, 3 * MOST_STATED);
    const operands = others.map(({ claim: { figure, start, clause }, fact }) => ({
      ...this.operandOfFigure(figure, fact),
      start,
      isTally: figure.isWord && !figure.scale && !figure.unit,
      likeness: new Set(wordsOf(clause).filter((word) => clauseWords.includes(word) && !EMPTY_WORDS.has(word))).size,
    }));
    const said = this.evidence.facts.filter(
      (fact) => fact.source === 'the question' && fact.origin === 'said' && !fact.date,
    );
    const stated = [...operands, ...said.map((fact) => ({ ...this.operandOfFact(fact), isStated: true }))]
      .filter(isNew)
      .slice(0, MOST_STATED);
    const found = derive({
      figure: claim.figure,
      stated,
      alike: operands
        .filter(({ likeness }) => likeness > 0)
        .sort((a, b) => b.likeness - a.likeness)
        .slice(0, MOST_ALIKE),
      before: operands.filter(
        ({ start, isPercent, isTally }) =>
          start < claim.start && !isTally && isPercent === (claim.figure.unit?.dimension === 'percent'),
      ),
      inOrder: operands.slice(0, 2 * MOST_STATED).sort((a, b) => a.start - b.start),
      unrounded: others
        .flatMap(({ fact }) => (fact?.origin === 'data' ? { ...this.operandOfFact(fact), isStated: true } : []))
        .slice(0, 4),
      facts: () => this.factsAround(description, others.flatMap(({ fact }) => fact ?? []).slice(0, 3)),
      operandOf: (fact) => this.operandOfFact(fact),
      cued,
      isWary,
      isRetelling: this.asked.size === 0 && !this.matcher.hasStatements && !this.isOperand(claim),
      isLookUp: isLookUp && !this.isOperand(claim),
    });
    return found && (misdescription(claim, found) ?? this.bindingOf(claim, found, stated));
  }

  private averageRating(claim: Claim): Binding | undefined {
    const ratings = this.evidence.facts.filter(
      (fact) => fact.list && dimensionOf(fact) === 'rating' && fact.origin === 'data',
    );
    const average = ofMany(ratings.map((fact) => this.operandOfFact(fact))).find(
      ({ operation }) => operation === 'average',
    );
    return average && /averag|mean/i.test(claim.clause) && fits(claim.figure, average.value, toleranceOf(claim.figure))
      ? this.bindingOf(claim, average, [])
      : undefined;
  }

  private bindingOf(claim: Claim, { operation, operands }: Candidate, stated: readonly Operand[]): Binding {
    const isStated = (operand: Operand): boolean =>
      operand.isStated ||
      stated.some((other) => other.value === operand.value || Math.abs(sizeOf(other) / sizeOf(operand) - 1) < ROUNDED);
    const listed = operands.length > 4 ? `${operands.length} figures` : operands.map(written).join(' and ');
    return {
      claim,
      kind: 'derived',
      operation,
      working: `the ${operation} of ${listed}`,
      from: operands.map(({ value }) => value),
      isShown: operands.length > 1 && operands.every(isStated),
    };
  }

  private operandOfFigure(figure: Figure, fact: Fact | undefined): Operand {
    const { value, scale, unit } = figure;
    const isPercent = unit?.dimension === 'percent';
    const mayBeScaled = fact?.origin !== 'data' || fact.scale !== undefined;
    return {
      value: value * (isPercent ? unit.factor : 1),
      scale,
      mayBeScaled,
      isPercent,
      isStated: true,
      isCount: !isPercent && (unit !== undefined || (isSmallCount(figure) && !fact?.currency)),
      period: fact?.period,
      passage: passageOf(fact),
    };
  }

  private operandOfFact(fact: Fact): Operand {
    const isPercent = fact.unit?.dimension === 'percent';
    const scales = this.matcher.scalesOf(fact);
    const scale = fact.scale ?? (fact.origin === 'table' && scales?.length === 2 && !isPercent ? scales[1] : undefined);
    const mayBeScaled = !scale && scales?.length !== 1;
    return {
      value: fact.value * (isPercent ? (fact.unit?.factor ?? 1) : 1),
      scale,
      mayBeScaled,
      isPercent,
      isStated: false,
      period: fact.period,
      passage: passageOf(fact),
    };
  }

  /** The best described facts, those that the answer has just quoted, and the rows and columns that they stand in. */
  private factsAround(description: Description, quoted: readonly Fact[]): NearbyFacts {
    const { figure } = description.claim;
    // Money is not made of counts, though a rate may be made of anything.
    const amounts = this.evidence.facts.filter(
      (fact) =>
        !fact.date &&
        fact.origin !== 'name' &&
        !(fact.list && dimensionOf(fact) === 'rating' && description.claim.noun) &&
        (!figure.currency || fact.unit !== undefined || isSameKind(description.claim, fact)),
    );
    const near = [...new Set([...description.closest(amounts, MOST_FACTS), ...quoted])];
    const lists = [...new Set([...near.slice(0, 2), ...quoted])].flatMap((fact) => {
      const hasSameLabels = (other: Fact): boolean =>
        other.labels.length === fact.labels.length && other.labels.every((label) => fact.labels.includes(label));
      const column = amounts.filter((other) => fact.series !== undefined && other.series === fact.series);
      const sharing = fact.labels.map((label) => column.filter((other) => other.labels.includes(label)));
      const metrics = fact.labels.filter(({ role }) => role === 'metric');
      const isAtTheTime = ({ period }: Fact): boolean =>
        period === fact.period ||
        (period !== undefined && fact.period !== undefined && comparePeriods(period, fact.period) === 'same');
      const hasSameMetrics = ({ labels }: Fact): boolean =>
        labels.length === fact.labels.length &&
        metrics.every((label) => labels.includes(label)) &&
        labels.every((label) => label.role === 'entity' || metrics.includes(label));
      const alike = amounts.filter(
        (other) => other.origin === fact.origin && fact.origin !== 'prose' && hasSameMetrics(other),
      );
      const overTime = alike.filter(hasSameLabels);
      const narrower = [column.filter(isAtTheTime), ...sharing].filter((list) => list.length < column.length);
      return [
        overTime,
        overTime.filter(({ period }) => description.weightOfPeriod(period) > 0),
        alike.filter(isAtTheTime),
        column,
        ...narrower,
      ];
    });
    // The legs of a trip, or the lines of an order.
    const parts = near
      .filter(({ list }) => list && list.length <= LONGEST_ITEMISED)
      .map((fact) => amounts.filter(({ list, series }) => list === fact.list && series === fact.series));
    const itemised = parts.filter((list, index) => parts.findIndex(([first]) => first === list[0]) === index);
    return {
      near,
      overTime: lists[0] ?? [],
      lists,
      itemised,
      counts: [...this.evidence.sizes].filter((size) => size > 1 && size <= LONGEST_ITEMISED),
    };
  }
}

function sizeOf({ value, scale = 1 }: Operand): number {
  return value * scale;
}
