import type { Claim } from '../../claims/claim';
import { fits, roundingOf, toleranceOf } from '../precision';
import type { Term } from './term';

const LARGEST_PER_UNIT = 1000;

/** What a term's value would be written as, in the figure's own scale and unit. */
function readingsOf(
  kind: Term['kind'],
  value: number,
  { figure, sentence, noun }: Claim,
  statementScale: number,
): number[] {
  const isPerHundred = sentence.includes('$100 ');
  const { unit, scale, currency } = figure;
  if (unit?.dimension === 'percent') return kind === 'ratio' ? [(value * 100) / unit.factor] : [];
  if (noun === 'point') return kind === 'ratio' ? [value * 100] : [];
  if (unit) return kind === 'days' && unit.name === 'day' ? [value] : [];
  if (kind === 'amount') return scale ? [value / scale] : [value / statementScale, value / 1e6, value];
  // "$0.83 for every dollar" and "$1.26 a share" are ratios.
  if (currency && !scale && kind === 'ratio' && isPerHundred) return [value * 100];
  return scale || (currency && (kind === 'days' || figure.step >= 1 || figure.value > LARGEST_PER_UNIT)) ? [] : [value];
}

export interface Hit {
  readonly term: Term;
  /** How likely it is that one of the terms would have come this near to a number that was made up. */
  readonly luck: number;
}

/** The term that comes nearest to a claim in any column, if it is near enough to be what the claim says. */
export function nearest(claim: Claim, terms: readonly Term[], statementScale: number): Hit | undefined {
  const { figure, direction } = claim;
  const size = Math.abs(figure.value);
  const tolerance = toleranceOf(figure, true);
  const crowd = new Set<string>();
  let best: { term: Term; miss: number } | undefined;
  for (const term of terms) {
    for (const [column, value] of term.values) {
      if (term.isMovement && column > 0 && direction === -Math.sign(value)) continue;
      for (const reading of readingsOf(term.kind, Math.abs(value), claim, statementScale)) {
        if (reading > size / 2 && reading < size * 2) crowd.add(reading.toPrecision(6));
        const miss = Math.abs(reading - size);
        if (fits(figure, reading, tolerance) && miss < (best?.miss ?? Infinity)) best = { term, miss };
      }
    }
  }
  if (!best) return undefined;
  const rounding = roundingOf(figure);
  const window = best.miss <= rounding ? rounding : Math.max(tolerance, best.miss);
  return { term: best.term, luck: (crowd.size * 2 * window) / (1.5 * size || 1) };
}
