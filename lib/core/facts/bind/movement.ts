import type { Claim } from '../claims/claim';
import { monthNumberOf } from '../text/periods';
import { INTERVALS, wordsOf } from '../text/words';
import type { Binding } from './binding';
import { type Candidate, written } from './operations';

/** A change whose size is right may still be given the wrong way round, or over the wrong interval. */
export function misdescription(claim: Claim, { operation, operands }: Candidate): Binding | undefined {
  const [a, b, third] = operands;
  if ((operation !== 'difference' && operation !== 'change') || !a?.period || !b?.period || third) return undefined;
  const months = monthNumberOf(a.period) - monthNumberOf(b.period);
  if (months === 0) return undefined;
  const [earlier, later] = months > 0 ? [b, a] : [a, b];
  const movement = `it went from ${written(earlier)} to ${written(later)}`;
  const growth = later.value * (later.scale ?? 1) - earlier.value * (earlier.scale ?? 1);
  // "Q1 was 5 lower" looks back from Q2, so only a word of movement says which way time runs.
  const isMovement = claim.direction && !/\b(?:higher|lower|profit|loss)\b/i.test(claim.clause);
  if (isMovement && earlier.value > 0 && later.value > 0 && Math.sign(growth) === -(claim.direction ?? 0)) {
    return { claim, kind: 'misstated', slip: { of: 'direction' }, detail: movement };
  }
  const intervals = wordsOf(claim.clause).flatMap((word) =>
    Object.hasOwn(INTERVALS, word) ? (INTERVALS[word] ?? []) : [],
  );
  if (intervals.length === 0 || intervals.some((interval) => Math.abs(Math.abs(months) - interval) <= 0.6))
    return undefined;
  return {
    claim,
    kind: 'swapped',
    differsIn: 'period',
    detail: `${movement} over ${Math.round(Math.abs(months))} months`,
  };
}
