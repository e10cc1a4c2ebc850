import { toleranceOf } from '../bind/precision';
import type { Claim } from '../claims/claim';
import type { Figure } from '../text/figures';
import { isSameCurrency } from '../text/money';

// "$1M" is 1,400,000 rounded, and still no statement of it.
const COARSEST_ROUNDING = 0.1;
const LIKE_SIZE = 3;

function isPercent({ unit }: Figure): boolean {
  return unit?.dimension === 'percent';
}

function isBare({ unit, currency }: Figure): boolean {
  return !unit && !currency;
}

/** What one of the figure's own units is worth. Percentages count as ratios. */
function worthOf(figure: Figure): number {
  return (figure.scale ?? 1) * (figure.unit?.factor ?? 1) * (isPercent(figure) ? 0.01 : 1);
}

function sizeOf(figure: Figure): number {
  return Math.abs(figure.value * worthOf(figure) + (figure.unit?.offset ?? 0));
}

/** Whether the two could measure the same thing. A bare number could be anything. */
export function isComparable(said: Figure, wanted: Figure): boolean {
  const [a, b] = [said, wanted].map(({ currency, unit }) => (currency ? 'money' : unit?.dimension));
  return a === undefined || b === undefined || a === b;
}

/** Whether the figure could be another value for the same thing. */
export function isAlike(said: Figure, wanted: Figure): boolean {
  const isSameKind = isBare(wanted) ? !said.unit : !isBare(said) && isComparable(said, wanted);
  return isSameKind && sizeOf(said) <= sizeOf(wanted) * LIKE_SIZE && sizeOf(wanted) <= sizeOf(said) * LIKE_SIZE;
}

function hasSameSign({ figure, direction, clause }: Claim, wanted: Figure, subject: string): boolean {
  // "Fell by 5" states -5, and also a change whose size is 5.
  if (wanted.value < 0) return figure.value < 0 || direction === -1;
  const isLoss = /\bloss/i.test(clause) && !/\blos[set]/i.test(subject);
  return wanted.value === 0 || (figure.value >= 0 && !(direction === -1 && (wanted.isSigned || isLoss)));
}

function hasSameSize(said: Figure, wanted: Figure, share: number): boolean {
  const [stated, truth] = [sizeOf(said), sizeOf(wanted)];
  const typed = (wanted.step / 2) * worthOf(wanted);
  if ((said.hedge === 'under' && truth > stated + typed) || (said.hedge === 'over' && truth < stated - typed))
    return false;
  const rounding = Math.min(toleranceOf(said) * worthOf(said), truth * COARSEST_ROUNDING);
  return Math.abs(stated - truth) <= Math.max(rounding, typed, truth * share);
}

export interface Wanted {
  readonly figure: Figure;
  readonly tolerance?: number;
  /** The question and the fact's metric. */
  readonly subject: string;
}

/** `same`; `slipped` for the right digits under another scale, currency or sign; or `other`. */
export function compareAmounts(
  claim: Claim,
  { figure: wanted, tolerance = 0, subject }: Wanted,
): 'same' | 'slipped' | 'other' {
  const said = claim.figure;
  const countsSomethingElse =
    wanted.currency && isBare(said) && !said.scale && claim.noun && said.value !== wanted.value;
  if (!isComparable(said, wanted) || countsSomethingElse) return 'other';
  const digitsOf = (figure: Figure): Figure => ({ ...figure, scale: undefined, unit: undefined });
  const isSameSize = hasSameSize(said, wanted, tolerance);
  if (!isSameSize && !hasSameSize(digitsOf(said), digitsOf(wanted), 0)) return 'other';
  // A bare 12 is met by "12%" or "12 kg", and "12 kg" by a bare 12.
  const isUnitUnstated = (isBare(said) || isBare(wanted)) && said.scale === wanted.scale;
  const isOtherCurrency = said.currency && wanted.currency && !isSameCurrency(said.currency, wanted.currency);
  return (isSameSize || isUnitUnstated) && !isOtherCurrency && hasSameSign(claim, wanted, subject) ? 'same' : 'slipped';
}
