import type { Figure } from '../text/figures';

const SLACK = 1 + 1e-9;
const HEDGED_SHARE = 0.03;
// "Approximately $1,591.3 million" is a habit of speech, and no rough guess.
const PRECISE_HEDGED_SHARE = 0.01;
// "Over $4 million" says that it is not much over.
const BOUND_REACH = 0.25;
const WRONG_SIDE = 0.01;

export function significantDigits({ value, step }: Pick<Figure, 'value' | 'step'>): number {
  const digits = String(Math.round(Math.abs(value) / step));
  return step >= 1 ? digits.replace(/0+$/, '').length : digits.length;
}

/** The worth of the last digit that counts. The zeros of 4,200,000 are rounding; those of 120 or 5,000 need not be. */
function lastDigitOf(figure: Figure): number {
  const size = Math.abs(figure.value);
  if (figure.step !== 1 || size === 0) return figure.step;
  const zeros = 10 ** (/0*$/.exec(String(size))?.[0].length ?? 0);
  if (figure.hedge || figure.rangeWith) return Math.max(Math.min(zeros, size / 5), 1);
  return size < 1000 ? 1 : Math.min(zeros, 10 ** (Math.floor(Math.log10(size)) - 1));
}

/** How far a figure may lie from the truth by rounding alone, whatever its hedge. */
export function roundingOf(figure: Figure): number {
  return (lastDigitOf(figure) / 2) * SLACK;
}

/** How far the truth may lie from a figure as it is written. One that was worked out may be off by one, or by 0.1%. */
export function toleranceOf(figure: Figure, isComputed: boolean = false): number {
  const size = Math.abs(figure.value);
  // "Three" counts things, and is no rounding of 3.4.
  if (figure.isWord && !figure.hedge && !figure.scale && !figure.unit && !figure.currency) return 0;
  // Ratings come in halves, and 4.5 stars are not 5.
  const rounding = lastDigitOf(figure) * (figure.unit?.dimension === 'rating' && figure.step === 1 ? 0.49 : 0.5);
  // "Between 7 and 13 degrees" is as often cut off as rounded.
  const cutOff = figure.unit && figure.step === 1 ? 0.99 : 0;
  const share = figure.currency && figure.scale && significantDigits(figure) > 3 ? PRECISE_HEDGED_SHARE : HEDGED_SHARE;
  const loose = figure.hedge === 'about' || figure.rangeWith ? Math.max(size * share, cutOff) : 0;
  return Math.max(rounding, loose, isComputed ? Math.max(rounding + figure.step, size * 0.001) : 0) * SLACK;
}

/** Whether a size, in the figure's own scale and unit, is what the figure says. Signs are for the caller. */
export function fits(figure: Figure, size: number, tolerance: number): boolean {
  const stated = Math.abs(figure.value);
  const excess = Math.abs(size) - stated;
  const isBound = figure.hedge === 'over' || figure.hedge === 'under';
  const isBeyond = (excess > 0 === (figure.hedge === 'over')) === figure.value >= 0;
  // 85,000 rounds to 80,000 or so, and is still not "under 80,000".
  if (Math.abs(excess) <= (isBound && !isBeyond ? Math.min(tolerance, stated * WRONG_SIDE) : tolerance)) return true;
  if (figure.mayBeGrouped && Math.abs(Math.abs(size) - stated * 1000) <= 0.5) return true;
  return isBound && isBeyond && Math.abs(excess) <= Math.max(stated * BOUND_REACH, figure.step);
}
