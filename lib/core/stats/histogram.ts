export interface Percentiles {
  readonly p50: number;
  readonly p90: number;
  readonly p99: number;
}

/** Counts values rounded to whole numbers, so memory follows their spread and not their number. */
export class Histogram {
  private readonly counts = new Map<number, number>();
  private total = 0;

  add(value: number): void {
    const whole = Math.round(value);
    this.counts.set(whole, (this.counts.get(whole) ?? 0) + 1);
    this.total += 1;
  }

  /** Nearest-rank percentiles, which are always values that occurred. Null with no values. */
  percentiles(): Percentiles | null {
    if (this.total === 0) return null;
    const ascending = [...this.counts].sort(([a], [b]) => a - b);
    const at = (percentile: number): number => {
      let left = Math.ceil((percentile * this.total) / 100);
      for (const [value, count] of ascending) {
        left -= count;
        if (left <= 0) return value;
      }
      throw new RangeError(`no percentile ${percentile}`);
    };
    return { p50: at(50), p90: at(90), p99: at(99) };
  }
}
