import { randomBytes } from 'node:crypto';

export type ScheduledKind = 'canary' | 'daily';
export type RunKind = ScheduledKind | 'run' | 'score';

export const PREFIX = {
  /** Plans, scores and summaries. They quote no one, and are kept for good. */
  runs: 'runs/',
  /** The verdict of each window and day. */
  verdicts: 'verdicts/',
  /** Finished runs, in the order that they finished. */
  journal: 'journal/',
  /** Questions, answers and tool output. They expire. */
  transcripts: 'transcripts/',
  /** Rows on their way to the warehouse. */
  staging: 'staging/',
} as const;

/** `20270102T123000Z`, or cut to the given length and ended with Z. */
export function timeStamp(time: Date, length: number = 15): string {
  return `${time.toISOString().replace(/[-:.]/g, '').slice(0, length)}Z`;
}

/** A name that is unique, and sorts by time. */
export function uniqueStamp(time: Date = new Date()): string {
  return `${timeStamp(time, 18)}-${randomBytes(3).toString('hex')}`;
}

export function runIdOf(suite: string, kind: RunKind, stamp: string): string {
  return `${suite}.${kind}.${stamp}`;
}

export interface RunKeys {
  readonly plan: string;
  readonly summary: string;
  readonly published: string;
  readonly claims: string;
  readonly attempts: string;
  readonly scores: string;
  readonly cases: string;
  readonly results: string;
}

export function runKeys(runId: string): RunKeys {
  const path = `${runId.replaceAll('.', '/')}/`;
  const [kept, expiring] = [PREFIX.runs + path, PREFIX.transcripts + path];
  return {
    plan: `${kept}plan.json`,
    summary: `${kept}summary.json`,
    published: `${kept}published.json`,
    claims: `${kept}claims/`,
    attempts: `${kept}attempts/`,
    scores: `${kept}scores/`,
    cases: `${expiring}cases/`,
    results: `${expiring}results/`,
  };
}

export function padded(number: number, digits: number = 5): string {
  return String(number).padStart(digits, '0');
}
