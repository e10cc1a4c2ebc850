import { setTimeout as sleep } from 'node:timers/promises';
import { ExponentialBackoff, type IBackoff } from 'cockatiel';
import { TryLater } from './target';

const LONGEST_WAIT_MS = 60_000;
const delays = new ExponentialBackoff({ initialDelay: 400, maxDelay: 20_000 });

/** Repeats a call that was turned away, and never sooner than it was asked to. */
export async function withBackoff<T>(retries: number, signal: AbortSignal, call: () => Promise<T>): Promise<T> {
  let backoff: IBackoff<unknown> | undefined;
  for (let attempt = 0; ; attempt++) {
    try {
      return await call();
    } catch (error) {
      if (!(error instanceof TryLater)) throw error;
      if (attempt >= retries || error.afterMs > LONGEST_WAIT_MS) throw error.failure;
      backoff = backoff ? backoff.next(undefined) : delays.next();
      await sleep(error.afterMs + backoff.duration, undefined, { signal });
    }
  }
}

/** The wait that a `Retry-After` header asks for, in seconds or as a date. */
export function retryAfterMs(header: string | undefined): number | undefined {
  if (!header?.trim()) return undefined;
  const wait = Number.isNaN(Number(header)) ? Date.parse(header) - Date.now() : Number(header) * 1000;
  return Number.isNaN(wait) ? undefined : Math.max(wait, 0);
}
