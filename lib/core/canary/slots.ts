import { InputError } from '../errors';
import { type ScheduledKind, timeStamp } from '../store/keys';

export const MINUTE_MS = 60_000;
export const WINDOW_MINUTES = 30;
export const WINDOWS_PER_DAY = (24 * 60) / WINDOW_MINUTES;

const SLOT_MINUTES: Record<ScheduledKind, number> = { canary: WINDOW_MINUTES, daily: 24 * 60 };

/** How long a run may call the agent. The rest of its slot is for a late start and for summing up. */
export const CALLING_MINUTES: Record<ScheduledKind, number> = { canary: 27, daily: 23 * 60 };

/** A window or a day, in UTC. Consecutive slots have consecutive numbers. */
export interface Slot {
  readonly kind: ScheduledKind;
  readonly number: number;
  readonly start: Date;
}

export function slotAt(kind: ScheduledKind, time: Date): Slot {
  const length = SLOT_MINUTES[kind] * MINUTE_MS;
  const number = Math.floor(time.getTime() / length);
  return { kind, number, start: new Date(number * length) };
}

export function stampOf({ kind, start }: Slot): string {
  return timeStamp(start, kind === 'canary' ? 13 : 8);
}

export function deadlineOf(kind: ScheduledKind): Date {
  return new Date(Date.now() + CALLING_MINUTES[kind] * MINUTE_MS);
}

/** Reads an ISO 8601 time. Without an offset it is UTC, so it names the same window on every machine. */
export function parseTime(text: string): Date {
  const iso = /^([2-9]\d{3}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)?)?$/i;
  const [, day, clock = '00:00', offset = 'Z'] = iso.exec(text.trim()) ?? [];
  const time = new Date(`${day}T${clock}${offset.toUpperCase()}`);
  // Date would read 30 February as a day in March.
  if (!Number.isNaN(time.getTime()) && new Date(`${day}`).toISOString().startsWith(`${day}`)) return time;
  throw new InputError(`"${text}" is not an ISO time. Write one such as 2027-01-02T12:30:00Z.`);
}
