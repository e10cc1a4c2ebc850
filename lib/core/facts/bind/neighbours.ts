import type { Claim } from '../claims/claim';
import type { Figure } from '../text/figures';
import type { Binding } from './binding';
import { fits, toleranceOf } from './precision';

const REACH = 40;
const CONCLUSION = /^\W*(?:therefore|thus|so|hence|in (?:conclusion|summary)|(?:final )?answer)\b/i;

export function isSound(binding: Binding | undefined): binding is Extract<Binding, { kind: 'grounded' | 'derived' }> {
  return binding?.kind === 'grounded' || binding?.kind === 'derived';
}

/** Whether two figures are the same amount, one of them perhaps rounded, rescaled or given as a percentage. */
function restates(figure: Figure, earlier: Figure): boolean {
  const isPercent = ({ unit }: Figure): boolean => unit?.dimension === 'percent';
  if (isPercent(figure) ? earlier.currency : isPercent(earlier) && figure.currency) return false;
  if (figure.unit?.dimension === 'rating' && earlier.isWord && !earlier.unit) return false;
  const rescaled =
    (earlier.value * (earlier.scale ?? 1) * (earlier.unit?.factor ?? 1)) /
    (figure.scale ?? 1) /
    (figure.unit?.factor ?? 1);
  const asWritten = !figure.scale || !earlier.scale ? [earlier.value] : [];
  const asShare = isPercent(figure) === isPercent(earlier) ? [] : [earlier.value * (isPercent(figure) ? 100 : 0.01)];
  return [rescaled, ...asWritten, ...asShare].some((size) => fits(figure, size, toleranceOf(figure)));
}

/** The last of the sound bindings that the claim says again, as the claim's own. */
export function repetition(claim: Claim, others: readonly Binding[]): Binding | undefined {
  const same = others.findLast(
    (binding) => !binding.claim.date && isSound(binding) && restates(claim.figure, binding.claim.figure),
  );
  return same && { ...same, claim };
}

/** Whether the claim sums up the working just before it, and so should say what that came to. */
export function concludes({ figure, sentence }: Claim, previous: Binding | undefined): boolean {
  if (previous?.kind !== 'derived' || previous.operation || previous.claim.sentence === sentence) return false;
  const result = previous.claim.figure;
  const ratio = figure.value / result.value;
  return CONCLUSION.test(sentence) && figure.unit === result.unit && ratio > 0.5 && ratio < 2;
}

/** The items around one in the answer's order: those before it, and those after it. */
export function around<T>(items: readonly T[], index: number): { before: T[]; after: T[] } {
  return { before: items.slice(Math.max(index - REACH, 0), index), after: items.slice(index + 1, index + REACH) };
}

/** The later bindings that are sound and were not worked out from this claim, by however many steps. */
export function independentOf(claim: Claim, after: readonly Binding[]): Binding[] {
  const tainted = new Set([Math.abs(claim.figure.value)]);
  return after.filter((binding) => {
    const isDependent = binding.kind === 'derived' && binding.from.some((value) => tainted.has(Math.abs(value)));
    if (isDependent) tainted.add(Math.abs(binding.claim.figure.value));
    return isSound(binding) && !isDependent;
  });
}

/** Those of the claim's own sentence, then the rest, with earlier ones before later ones and each nearest first. */
export function nearestFirst(claim: Claim, before: readonly Claim[], after: readonly Claim[]): Claim[] {
  const all = [...before.toReversed(), ...after].filter((other) => Boolean(other.date) === Boolean(claim.date));
  const isBeside = (other: Claim): boolean => other.sentence === claim.sentence;
  return [...all.filter(isBeside), ...all.filter((other) => !isBeside(other))];
}
