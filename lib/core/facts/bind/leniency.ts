import type { Claim } from '../claims/claim';
import type { Evidence, Fact } from '../evidence/fact';
import type { Figure } from '../text/figures';
import { pattern } from '../text/pattern';
import { convert } from '../text/units';
import { wordsOf } from '../text/words';
import { dimensionOf, isSameKind } from './match';
import { significantDigits } from './precision';

// Figures that have no source and are still no fault.

const CONSTANTS = [1, 2, 3, 4, 5, 7, 10, 12, 24, 30, 52, 60, 90, 100, 360, 365, 1000, 1e6];
const LARGEST_SMALL_COUNT = 12;
const OF_SEVERAL_RATINGS = /^(?!.*\bscale\b).*\b(?:reviews|ratings|opinions|scores)\b/is;
const COUNTED = /^\** (?:[a-z]+(?:ed|ent) )?([a-z]{3,}s)\b/;
const GENERAL_REMARK = pattern('i')`
  \b(?:typical|general|usual|common|normal|ideal)ly\b|\b(?:rule of thumb|benchmark|threshold|considered
  |for (?:example|instance)|suppose|assum\w+|hypothetical\w*|e\.g\.|such as|for (?:every|each)|would
  |might)\b|\bif\b`;

export function isConstant({ value, currency, scale }: Figure): boolean {
  return !currency && !scale && CONSTANTS.includes(Math.abs(value));
}

/** "Three options", "2 of the flights", "the next five days": an answer counts what it sees, in ways that code cannot. */
export function isSmallCount({ value, step, currency, scale, unit }: Figure): boolean {
  const isPlain = !currency && !scale && (!unit || (unit.dimension === 'time' && unit.factor > 3600));
  return isPlain && step === 1 && value >= 0 && value <= LARGEST_SMALL_COUNT;
}

/** A flight's length or a day's opening hours, which follow from clock times and time zones that we do not read. */
function isTimeBetweenClocks({ figure: { unit, value }, sentence }: Claim, { hasClockTimes }: Evidence): boolean {
  return (
    hasClockTimes &&
    ((unit?.name === 'hour' && value <= 24) ||
      (unit?.name === 'minute' && value < 60 && value % 15 === 0 && /hour/.test(sentence)))
  );
}

/** Whether a fact counts the very thing that follows the figure: `open_tickets` for "7 open tickets". */
function isCountOf({ noun }: Claim, fact: Fact): boolean {
  if (dimensionOf(fact) === 'rating' && noun !== undefined) return false;
  const isCount = Number.isInteger(fact.value) && !fact.scale && (fact.origin === 'data' || !fact.currency);
  return (
    isCount &&
    (noun === undefined || fact.labels.some(({ role, allWords }) => role === 'metric' && allWords.includes(noun)))
  );
}

/** A small count or a stretch of hours, unless `named`, the fact that the clause names, gives that very thing. */
export function isBeyondChecking(claim: Claim, named: Fact | undefined, evidence: Evidence): boolean {
  const { figure } = claim;
  if (!named) return isTimeBetweenClocks(claim, evidence) || isSmallCount(figure);
  const countsAList = named.value > figure.value * 4 && evidence.sizes.has(figure.value);
  return isSmallCount(figure) && (!isCountOf(claim, named) || countsAList);
}

/** "Nine reviews", of a list of three. Fewer than the list holds may be a part of it, and more cannot be. */
export function overcounts({ figure, end }: Claim, answer: string, { facts, sizes }: Evidence): boolean {
  const [, plural] = COUNTED.exec(answer.substr(end, 40)) ?? [];
  const [noun] = figure.unit || figure.hedge || sizes.has(figure.value) ? [] : wordsOf(plural ?? '');
  if (!noun) return false;
  const lists = new Set(
    facts.flatMap(({ list, labels }) => (list && labels.some(({ words }) => words[0] === noun) ? [list] : [])),
  );
  const listed = [...lists].reduce((total, list) => total + list.length, 0);
  return lists.size > 0 && figure.value > listed;
}

/** The length of a list, or a round number in a general remark. */
export function isOpenToDoubt({ figure, sentence }: Claim, evidence: Evidence): boolean {
  const isBare = !figure.currency && !figure.scale && !figure.unit;
  if (isBare && evidence.sizes.has(figure.value)) return true;
  if (figure.value === 100 && figure.unit?.dimension === 'percent' && /\b(?:total|sum|all)\b/i.test(sentence))
    return true;
  return significantDigits(figure) <= 2 && GENERAL_REMARK.test(sentence);
}

/** "Under $100 million" and "between 4 and 5" are true of any value on the right side. */
export function satisfiesBound(claim: Claim, facts: readonly Fact[]): boolean {
  const { figure } = claim;
  const { hedge, rangeWith, unit } = figure;
  if (hedge !== 'over' && hedge !== 'under' && !rangeWith) return false;
  // "The reviews range from 2 to 5 stars" gives two of the ratings.
  if (rangeWith && unit?.dimension === 'rating' && OF_SEVERAL_RATINGS.test(claim.sentence)) return false;
  const ends = [figure, rangeWith ?? figure].map(({ value, scale = 1 }) => value * scale);
  const [low, high] = [
    hedge === 'under' ? -Infinity : Math.min(...ends),
    hedge === 'over' ? Infinity : Math.max(...ends),
  ];
  // A range that is given to the last digit is two figures, and no estimate.
  if (rangeWith && (significantDigits(figure) > 2 || facts.length > 1)) return false;
  return facts.some((fact) => {
    if (fact.origin === 'name' || !isSameKind(claim, fact)) return false;
    const sizes =
      fact.unit && unit
        ? [convert(fact.value, fact.unit, unit)]
        : [fact.value * (fact.scale ?? 1), ...(unit?.dimension === 'percent' ? [fact.value * 100] : [])];
    return sizes.some((size) => size >= low && size <= high);
  });
}
