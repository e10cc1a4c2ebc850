import { toleranceOf } from '../bind/precision';
import type { Claim } from '../claims/claim';
import type { Figure } from '../text/figures';
import { isSameCurrency } from '../text/money';

function isPercent({ unit }: Figure): boolean {
  return unit?.dimension === 'percent';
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

function hasSameSign({ figure, direction }: Claim, wanted: Figure): boolean {
  // "Fell by 5" states -5, and also a change whose size is 5.
  if (wanted.value < 0) return figure.value < 0 || direction === -1;
  return wanted.value === 0 || (figure.value >= 0 && !(wanted.isSigned && direction === -1));
}

/** `same`; `slipped` for the right digits under another scale, currency or sign; or `other`. */
export function compareAmounts(claim: Claim, wanted: Figure, share: number = 0): 'same' | 'slipped' | 'other' {
  const said = claim.figure;
  const slack = Math.max(
    toleranceOf(said) * worthOf(said),
    (wanted.step / 2) * worthOf(wanted),
    sizeOf(wanted) * share,
  );
  const hasSameDigits = Math.abs(Math.abs(said.value) - Math.abs(wanted.value)) <= Math.max(said.step, wanted.step) / 2;
  // A bare 12 is met by "12%" or "12 kg", and "12 kg" by a bare 12.
  const isUnitUnstated = [said, wanted].some(({ unit, currency }) => !unit && !currency) && said.scale === wanted.scale;
  const hasSameSize = Math.abs(sizeOf(said) - sizeOf(wanted)) <= slack && (said.value !== 0 || sizeOf(wanted) < 1);
  if (!hasSameSize && !hasSameDigits) return 'other';
  const isOtherCurrency = said.currency && wanted.currency && !isSameCurrency(said.currency, wanted.currency);
  const isSameQuantity = (hasSameSize || isUnitUnstated) && isComparable(said, wanted) && !isOtherCurrency;
  if (isSameQuantity && hasSameSign(claim, wanted)) return 'same';
  return isComparable(said, wanted) ? 'slipped' : 'other';
}
