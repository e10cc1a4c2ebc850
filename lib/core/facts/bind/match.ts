import type { Claim } from '../claims/claim';
import type { Evidence, Fact } from '../evidence/fact';
import type { Figure } from '../text/figures';
import { memoised } from '../text/memo';
import { isSameCurrency } from '../text/money';
import { comparePeriods } from '../text/periods';
import { convert, PERCENT, type Unit, unitOf } from '../text/units';
import { fits, significantDigits, toleranceOf } from './precision';

/** The digits are the fact's, and something that goes with them is not. `factor` is the claim over the fact. */
export type Slip =
  { readonly of: 'scale'; readonly factor: number } | { readonly of: 'currency' | 'unit' | 'direction' };

export interface Match {
  readonly fact: Fact;
  readonly slip?: Slip;
  /** Set where the fact's scale is not known, and this is the one that the claim implies. */
  readonly impliedScale?: number;
}

const SCALES = [1, 1e3, 1e6, 1e9, 1e12];
const CHINESE_SCALES = [1e4, 1e8];
const STATEMENT_SCALES = [1, 1e3, 1e6, 1e9];

const FEWEST_REPORTED = 6;

const IMPLIED_DIMENSIONS: readonly [RegExp, string][] = [
  [/\b(?:temperature|feel)\b/, 'temperature'],
  [/\b(?:speed|gust)\b/, 'speed'],
  [/\bpressure\b/, 'pressure'],
  [/\b(?:rain|snow|precipitation|distance|height|width)\b/, 'length'],
  [/\brating\b/, 'rating'],
  [/\b(?:elapsed|duration)\b/, 'time'],
  [/\b(?:deg|latitude|longitude)\b/, 'angle'],
];
const USUAL_UNITS: Record<string, Unit | undefined> = { temperature: unitOf('°C'), speed: unitOf('m/s') };
const RATIO_WORDS =
  /\b(?:rate|ratio|margin|share|growth|change|yoy|mom|qoq|churn|conversion|retention|attainment|probability|uptime|ctr)\b/;
const MONEY_WORDS = /\b(?:revenue|sale|income|profit|cost|expense|spend|price|fee|balance|pipeline|budget|arr|mrr)\b/;
const COUNT_WORDS = /\b(?:count|headcount|quantity|seat)\b/;
const CHANGE_WORDS = /\b(?:growth|change|delta|increase|variance|yoy|mom|qoq|wow)\b/;
const PROFIT = /^(?:operating|net|gross) (?:income|profit)(?: loss)?$/;
const FALL_WORDS = /\b(?:decrease|decline|drop|reduction|loss)\b/;

export function metricWords(fact: Fact): string {
  let words = '';
  for (const label of fact.labels) if (label.role === 'metric') words += ` ${label.key}`;
  return words;
}

const dimensionImpliedBy: (words: string) => string = memoised((words) => {
  if (MONEY_WORDS.test(words) && !RATIO_WORDS.test(words) && !/\b(?:rating|count)\b/.test(words)) return 'money';
  if (COUNT_WORDS.test(words) && !RATIO_WORDS.test(words)) return 'count';
  return IMPLIED_DIMENSIONS.find(([pattern]) => pattern.test(words))?.[1] ?? '';
});

export function dimensionOf(fact: Fact): string | undefined {
  if (fact.unit || fact.origin !== 'data') return fact.unit?.dimension;
  const implied = dimensionImpliedBy(metricWords(fact));
  const isBorneOut =
    implied === 'money' ? fact.currency !== undefined : implied !== 'count' || Number.isInteger(fact.value);
  return (isBorneOut && implied) || undefined;
}

/** Whether a figure could be a measure of this fact at all. */
export function isSameKind(claim: Claim, fact: Fact): boolean {
  if (claim.date || fact.date) return Boolean(claim.date && fact.date);
  const { unit, currency } = claim.figure;
  const stated = currency ? 'money' : unit?.dimension;
  return stated === undefined || stated === (dimensionOf(fact) ?? stated);
}

/** Compares the figures of an answer with facts by value and notation alone. */
export class Matcher {
  readonly hasStatements: boolean;
  /** Whether the evidence is statements, or a report that gives amounts in millions in its prose. */
  readonly hasFinancials: boolean;
  private ratings?: boolean;

  /** `answerScales` are those that the answer declares for its bare figures, as in "all in millions". */
  constructor(
    private readonly evidence: Evidence,
    private readonly answerScales: readonly number[],
  ) {
    this.hasStatements = evidence.facts.some((fact) => fact.origin === 'table');
    const reported = evidence.facts.filter(({ origin, currency, scale }) => origin === 'prose' && currency && scale);
    this.hasFinancials = this.hasStatements || reported.length >= FEWEST_REPORTED;
  }

  /** The scales that a fact may be in, or undefined if it could be in any. */
  scalesOf(fact: Fact): readonly number[] | undefined {
    if (fact.scale) return [fact.scale];
    const notes = [...this.evidence.scaleNotes];
    const isLifted =
      fact.origin === 'table' || (fact.origin === 'prose' && this.hasStatements && fact.currency !== undefined);
    return isLifted && notes.length === 0 ? undefined : [1, ...notes];
  }

  private get hasRatings(): boolean {
    this.ratings ??= this.evidence.facts.some((fact) => dimensionOf(fact) === 'rating');
    return this.ratings;
  }

  matchesOf(claim: Claim): Match[] {
    const tolerance = toleranceOf(claim.figure);
    const matches: Match[] = [];
    for (const fact of this.evidence.facts) {
      const match = this.match(claim, fact, tolerance);
      if (match) matches.push(match);
    }
    return matches;
  }

  match(claim: Claim, fact: Fact, tolerance: number = toleranceOf(claim.figure)): Match | undefined {
    const { figure, date } = claim;
    if (date || fact.date)
      return date?.day && fact.date && comparePeriods(date, fact.date) === 'same' ? { fact } : undefined;
    if (figure.unit?.dimension === 'rating' && this.hasRatings && dimensionOf(fact) !== 'rating') return undefined;
    if (fact.origin === 'name') {
      const isBare = !figure.currency && figure.unit?.dimension !== 'percent' && figure.scale === fact.scale;
      return isBare && Math.abs(fact.value) === Math.abs(figure.value) ? { fact } : undefined;
    }
    const match =
      figure.unit && !figure.scale
        ? this.matchMeasure(claim, figure.unit, fact, tolerance)
        : this.matchAmount(figure, fact, tolerance);
    return match && !match.slip && goesTheOtherWay(claim, fact) ? { fact, slip: { of: 'direction' } } : match;
  }

  private matchMeasure(claim: Claim, unit: Unit, fact: Fact, tolerance: number): Match | undefined {
    const isAt = (size: number): boolean => fits(claim.figure, size, tolerance);
    const isAtFace = isAt(fact.value) || (fact.scale !== undefined && isAt(fact.value * fact.scale));
    if (fact.unit) {
      if (fact.unit.dimension !== unit.dimension)
        return isAtFace && significantDigits(claim.figure) > 3 ? { fact, slip: { of: 'unit' } } : undefined;
      if (isAt(convert(fact.value * (fact.scale ?? 1), fact.unit, unit))) return { fact };
      return isAtFace ? { fact, slip: fact.unit === unit ? undefined : { of: 'unit' } } : undefined;
    }
    // A flattened row may have lost its unit, but one in money that only rounds to the figure is a coincidence.
    const isMoneyRow = fact.line?.isFlattened && fact.currency && fact.scale && Math.abs(fact.value) > 1;
    if (isMoneyRow && fact.step < claim.figure.step && unit.dimension !== 'percent') return undefined;
    if (unit.dimension === 'percent') {
      const isAtRatio = Math.abs(fact.value) <= 10 && fact.step < 1 && isAt(convert(fact.value * 100, PERCENT, unit));
      if (!isAtRatio && !isAt(convert(fact.value, PERCENT, unit)) && !isAtFace) return undefined;
      if (!isSameKind(claim, fact) || (fact.origin === 'prose' && fact.currency))
        return isAtFace && fact.currency && !fact.scale ? { fact, slip: { of: 'unit' } } : undefined;
      const isRatio = fact.origin === 'data' && Math.abs(fact.value) < 1 && RATIO_WORDS.test(metricWords(fact));
      return isRatio && !isAtRatio && this.isAmongRatios(fact)
        ? { fact, slip: { of: 'scale', factor: 0.01 } }
        : { fact };
    }
    // A weather feed names no unit, and an answer may well convert from the usual one.
    const usual = USUAL_UNITS[unit.dimension];
    const isAtConverted =
      usual !== undefined && isAt(convert(fact.value, usual, unit)) && dimensionOf(fact) === unit.dimension;
    return (isAtFace || isAtConverted) && isSameKind(claim, fact) ? { fact } : undefined;
  }

  private isAmongRatios({ series }: Fact): boolean {
    return this.evidence.facts.every((other) => other.series !== series || Math.abs(other.value) <= 1);
  }

  private matchAmount(figure: Figure, fact: Fact, tolerance: number): Match | undefined {
    const stated = figure.scale ?? 1;
    const sizes = fact.mayBeGrouped ? [fact.value, fact.value * 1000] : [fact.value];
    const isAt = (factor: number): boolean => sizes.some((size) => fits(figure, size * factor, tolerance));
    if (!couldBeRescaled(figure, fact, tolerance)) return undefined;

    if (fact.unit?.dimension === 'percent') {
      if (figure.currency) return isAt(1) ? { fact, slip: { of: 'unit' } } : undefined;
      return !figure.scale && (isAt(1) || (figure.step < 1 && isAt(0.01))) ? { fact } : undefined;
    }
    if (fact.unit && figure.currency) return undefined;
    const slip = this.hasOtherCurrency(figure, fact) ? ({ of: 'currency' } as const) : undefined;
    const scales = this.scalesOf(fact);
    const readings = figure.scale ? [figure.scale] : [1, ...this.answerScales];
    const known = scales?.find((scale) => readings.some((reading) => isAt(scale / reading)));
    if (known) return { fact, slip, impliedScale: fact.scale || known === 1 ? undefined : known };
    // A statement's figures are quoted without the scale of its heading as often as with it, and a count is exempt from it.
    if (!figure.scale && (!fact.hasOwnScale || (!figure.currency && fact.origin !== 'prose')) && isAt(1))
      return { fact, slip };
    const impliedScale = scales ? undefined : STATEMENT_SCALES.find((scale) => isAt(scale / stated));
    if (impliedScale) return { fact, slip, impliedScale };

    if (figure.hedge === 'over' || figure.hedge === 'under' || fact.origin === 'said') return undefined;
    const own = scales?.at(-1) ?? 1;
    const addedZeros = figure.scale || significantDigits(figure) < 3 ? [] : [1e-3, 1e-6];
    const meant = [own, ...(CHINESE_SCALES.includes(stated) ? CHINESE_SCALES : []), ...SCALES, ...addedZeros].find(
      (scale) => isAt(own / scale),
    );
    return meant ? { fact, slip: { of: 'scale', factor: stated / meant } } : undefined;
  }

  private hasOtherCurrency({ currency }: Figure, fact: Fact): boolean {
    const known = fact.currency ? [fact.currency] : [...this.evidence.currencies];
    return currency !== undefined && known.length > 0 && !known.some((other) => isSameCurrency(currency, other));
  }
}

/** A quick test that rules out most facts: whatever the scale, the leading digits must agree. */
function couldBeRescaled(figure: Figure, fact: Fact, tolerance: number): boolean {
  const stated = Math.abs(figure.value);
  if (stated <= 2 * tolerance || figure.hedge) return true;
  const shift = 10 ** Math.round(Math.log10(Math.abs(fact.value) / stated));
  return Math.abs(Math.abs(fact.value) / shift - stated) <= tolerance;
}

function goesTheOtherWay({ figure, direction, clause, sentence }: Claim, fact: Fact): boolean {
  const stated = figure.isSigned ? Math.sign(figure.value) : direction;
  if (fact.value === 0 || figure.value === 0 || fact.origin === 'said') return false;
  if (figure.unit?.dimension === 'temperature' && !direction) return figure.value < 0 !== fact.value < 0;
  if (stated === undefined)
    return (
      fact.value < 0 &&
      PROFIT.test(fact.labels.findLast(({ role }) => role === 'metric')?.key ?? '') &&
      !/loss|negative|deficit|\(\s*\)/i.test(sentence) &&
      /profit|income/i.test(clause)
    );
  // In a statement, a cost that is shown as negative grows by a negative amount.
  if (fact.value < 0) return stated > 0 && (fact.origin !== 'table' || fact.unit !== undefined);
  if (fact.direction) return direction !== undefined && stated !== fact.direction;
  const words = metricWords(fact);
  const [isChange, isFall] = [CHANGE_WORDS.test(words), FALL_WORDS.test(words)];
  return stated < 0
    ? isChange && (!isFall || words.includes('increase'))
    : isFall && !isChange && fact.origin === 'data' && !/profit|gain|income/.test(words);
}
