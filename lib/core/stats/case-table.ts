import type { TrialPattern } from './pass-k';

// The fields of a row. The two hashes stand for the id; at a million cases, two clash once in 37 million runs.
const [HASH_A, HASH_B, SEEN_TRIALS, COUNTS, ROW_SIZE] = [0, 1, 2, 3, 4];
const TRIALS_IN_MASK = 32;
const PASSES_SHIFT = 16;

function hash(text: string, multiplier: number): number {
  let state = multiplier;
  for (let index = 0; index < text.length; index++) {
    state = Math.imul(state ^ text.charCodeAt(index), multiplier);
    state ^= state >>> 15;
  }
  return Math.imul(state, multiplier) >>> 0 || 1;
}

/**
 * Each case's trials and passes, in 16 bytes a case. A Map of ids takes five times that, and would be most of
 * the memory that a large run needs.
 */
export class CaseTable {
  private rows = new Uint32Array(256 * ROW_SIZE);
  private readonly seenLateTrials = new Set<string>();
  size = 0;

  has(id: string, trial: number): boolean {
    if (trial >= TRIALS_IN_MASK) return this.seenLateTrials.has(`${trial} ${id}`);
    return (this.field(this.rowOf(id) + SEEN_TRIALS) & (1 << trial)) !== 0;
  }

  /** Counts a trial, which is unscored if `passed` is undefined. Returns true if it made the case flaky. */
  add(id: string, trial: number, passed: boolean | undefined): boolean {
    if (this.size * ROW_SIZE >= this.rows.length * 0.75) this.grow();
    const row = this.rowOf(id, true);
    if (trial >= TRIALS_IN_MASK) this.seenLateTrials.add(`${trial} ${id}`);
    else this.rows[row + SEEN_TRIALS] = this.field(row + SEEN_TRIALS) | (1 << trial);
    if (passed === undefined) return false;
    const { trials, passes } = unpack(this.field(row + COUNTS));
    this.rows[row + COUNTS] = this.field(row + COUNTS) + 1 + (passed ? 1 << PASSES_SHIFT : 0);
    return trials > 0 && passes === (passed ? 0 : trials);
  }

  patterns(): TrialPattern[] {
    const casesByCounts = new Map<number, number>();
    for (let row = 0; row < this.rows.length; row += ROW_SIZE) {
      const counts = this.field(row + COUNTS);
      if (counts > 0) casesByCounts.set(counts, (casesByCounts.get(counts) ?? 0) + 1);
    }
    return [...casesByCounts].map(([counts, cases]) => ({ ...unpack(counts), cases }));
  }

  private field(index: number): number {
    return this.rows[index] ?? 0;
  }

  private rowOf(id: string, create: boolean = false): number {
    const hashes = [hash(id, 0x85ebca6b), hash(id, 0xc2b2ae35)] as const;
    const row = this.probe(...hashes);
    if (create && this.field(row + HASH_A) === 0) {
      this.rows.set(hashes, row);
      this.size += 1;
    }
    return row;
  }

  /** The row that holds these hashes, or else the free row where they belong. */
  private probe(a: number, b: number): number {
    let row = (a % (this.rows.length / ROW_SIZE)) * ROW_SIZE;
    while (this.field(row + HASH_A) !== 0 && (this.field(row + HASH_A) !== a || this.field(row + HASH_B) !== b)) {
      row = (row + ROW_SIZE) % this.rows.length;
    }
    return row;
  }

  private grow(): void {
    const old = this.rows;
    this.rows = new Uint32Array(old.length * 2);
    for (let row = 0; row < old.length; row += ROW_SIZE) {
      const a = old[row + HASH_A];
      if (a) this.rows.set(old.subarray(row, row + ROW_SIZE), this.probe(a, old[row + HASH_B] ?? 0));
    }
  }
}

function unpack(counts: number): { trials: number; passes: number } {
  return { trials: counts & ((1 << PASSES_SHIFT) - 1), passes: counts >>> PASSES_SHIFT };
}
