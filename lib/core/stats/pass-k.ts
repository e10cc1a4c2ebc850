/** How many cases had this many scored trials, with this many passes among them. */
export interface TrialPattern {
  readonly trials: number;
  readonly passes: number;
  readonly cases: number;
}

export type RateByK = Record<string, number>;

const LARGEST_K = 100;
const SMALLEST_COVER = 0.5;

/** The chance that k of n trials, drawn without replacement, all come from a group of `size`. */
function chanceAllFrom(size: number, n: number, k: number): number {
  let chance = 1;
  for (let drawn = 0; drawn < k; drawn++) chance *= Math.max(size - drawn, 0) / (n - drawn);
  return chance;
}

export interface RatesByK {
  /** The chance that any of k trials of a case passes. */
  readonly pass_at_k: RateByK;
  /** The chance that all k do. */
  readonly pass_hat_k: RateByK;
  /** The cases behind each figure: those with at least k scored trials. */
  readonly cases_at_k: RateByK;
}

/** Unbiased estimates, as means over cases. k stops where too few cases were tried that often to speak for the set. */
export function passAtEachK(patterns: readonly TrialPattern[]): RatesByK {
  const rates: RatesByK = { pass_at_k: {}, pass_hat_k: {}, cases_at_k: {} };
  for (let k = 1; k <= LARGEST_K; k++) {
    const eligible = patterns.filter(({ trials }) => trials >= k);
    const total = (weight: (pattern: TrialPattern) => number): number =>
      eligible.reduce((sum, pattern) => sum + pattern.cases * weight(pattern), 0);
    const cases = total(() => 1);
    if (cases === 0 || cases < SMALLEST_COVER * (rates.cases_at_k[1] ?? 0)) break;
    const mean = (chance: (pattern: TrialPattern) => number): number => Number((total(chance) / cases).toFixed(12));
    rates.pass_at_k[k] = mean(({ trials, passes }) => 1 - chanceAllFrom(trials - passes, trials, k));
    rates.pass_hat_k[k] = mean(({ trials, passes }) => chanceAllFrom(passes, trials, k));
    rates.cases_at_k[k] = cases;
  }
  return rates;
}
