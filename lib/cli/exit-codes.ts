import type { Outcome } from '../core/run/assess';

export const EXIT = { good: 0, fellShort: 1, badInput: 2, couldNotTell: 3 } as const;

export function exitCodeOf(outcomes: readonly Outcome[]): number {
  if (outcomes.includes('fail')) return EXIT.fellShort;
  return outcomes.length === 0 || outcomes.includes('inconclusive') ? EXIT.couldNotTell : EXIT.good;
}
