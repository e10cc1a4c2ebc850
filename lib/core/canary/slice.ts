import type { Suite } from '../config/schema';
import { type GoldenCase, turnsOf } from '../golden/case';
import { evenConcurrency } from '../run/fan-out';
import { shortHash } from '../values';
import { WINDOWS_PER_DAY } from './slots';

const FEWEST_CASES = 10;
// At a minute an answer, this many in a row leave room for uneven batches and retries.
const ANSWERS_IN_A_ROW = 18;

function sliceSize(suite: Suite, setSize: number): number {
  return Math.min(suite.canary.cases ?? Math.max(Math.ceil(setSize / WINDOWS_PER_DAY), FEWEST_CASES), setSize);
}

/**
 * The cases of one window. Each window takes the next stretch of a ring, so any 48 in a row cover the set.
 * The ring is ordered by hash, because hard cases that sit together in a file would breach windows together.
 */
export function sliceOf(cases: readonly GoldenCase[], suite: Suite, windowNumber: number): GoldenCase[] {
  const ring = cases
    .map((goldenCase) => ({ goldenCase, rank: shortHash(goldenCase.id) }))
    .sort((a, b) => (a.rank < b.rank ? -1 : 1))
    .map(({ goldenCase }) => goldenCase);
  const size = sliceSize(suite, ring.length);
  const start = (windowNumber * size) % ring.length;
  return [...ring.slice(start, start + size), ...ring.slice(0, Math.max(start + size - ring.length, 0))];
}

/** The calls at once that let a window end in time when each answer takes a minute. */
function concurrencyToFit(suite: Suite, cases: readonly GoldenCase[]): number {
  const meanTurns = cases.reduce((sum, goldenCase) => sum + turnsOf(goldenCase).length, 0) / cases.length;
  return Math.ceil((sliceSize(suite, cases.length) * meanTurns) / ANSWERS_IN_A_ROW);
}

export function concurrencyFor(suite: Suite, cases: readonly GoldenCase[]): number {
  return suite.concurrency ?? evenConcurrency(concurrencyToFit(suite, cases));
}

/** Where the suite's own settings undo what the defaults guarantee. */
export function canaryWarnings(suite: Suite, cases: readonly GoldenCase[]): string[] {
  const size = sliceSize(suite, cases.length);
  const hours = Math.ceil(cases.length / size) / 2;
  const needed = concurrencyToFit(suite, cases);
  const warnings: string[] = [];
  if (hours > 24)
    warnings.push(`at ${size} cases a window, covering the set takes ${hours} hours. Raise canary.cases.`);
  if (concurrencyFor(suite, cases) < needed) {
    warnings.push(`a window may run out of time if answers take 60 s. Raise concurrency to ${needed}.`);
  }
  return warnings.map((warning) => `${suite.name}: ${warning}`);
}
