import { DAY_MS, dayNumberOf, describePeriod, type Period, periodOfDate } from '../text/periods';
import { readTimes } from '../text/times';

/** A period of a golden case, with its first and last day. */
export interface DatedPeriod {
  readonly name: string;
  readonly start: string;
  readonly end: string;
  /** Absent for a stretch that has no name of its own, such as the last 30 days. */
  readonly period?: Period;
}

const MONTHS_IN = { month: 1, quarter: 3, half: 6, year: 12 } as const;
type Grain = keyof typeof MONTHS_IN;

const RELATIVE = /^(?:(this|current)|(last|previous|prior)|(next))? ?(fiscal )?(week|month|quarter|year)( to date)?$/;
const SHORT_FORMS: Readonly<Record<string, string>> = {
  ytd: 'year to date',
  qtd: 'quarter to date',
  mtd: 'month to date',
};

export function isoDay(time: number): string {
  return new Date(time).toISOString().slice(0, 10);
}

function ofDays(first: number, last: number): DatedPeriod {
  const [start, end] = [isoDay(first), isoDay(last)];
  if (start !== end) return { name: `${start} to ${end}`, start, end };
  return { name: start, start, end, period: periodOfDate(new Date(first)) };
}

function ofPeriod(period: Period, fiscalStart: number): DatedPeriod {
  const { year = 0, half, quarter, month, day, fiscal } = period;
  if (month && day) return ofDays(Date.UTC(year, month - 1, day), Date.UTC(year, month - 1, day));
  const length = MONTHS_IN[month ? 'month' : quarter ? 'quarter' : half ? 'half' : 'year'];
  const shift = fiscal && !month && fiscalStart > 1 ? fiscalStart - 13 : 0;
  const first = ((month ?? quarter ?? half ?? 1) - 1) * length + shift;
  const [start, end] = [Date.UTC(year, first, 1), Date.UTC(year, first + length, 0)];
  return { name: describePeriod(period), start: isoDay(start), end: isoDay(end), period };
}

function periodAround(now: Date, grain: Grain, steps: number, fiscalStart: number | undefined): Period {
  const shift = grain !== 'month' && fiscalStart && fiscalStart > 1 ? 13 - fiscalStart : 0;
  const months = now.getUTCFullYear() * 12 + now.getUTCMonth() + shift + steps * MONTHS_IN[grain];
  const part = grain === 'year' ? {} : { [grain]: Math.floor((months % 12) / MONTHS_IN[grain]) + 1 };
  return { year: Math.floor(months / 12), ...part, fiscal: fiscalStart && grain !== 'month' ? true : undefined };
}

function relativePeriod(words: string, now: Date, fiscalStart: number): DatedPeriod | undefined {
  const today = Math.floor(now.getTime() / DAY_MS) * DAY_MS;
  if (words === 'today') return ofDays(today, today);
  if (words === 'tomorrow') return ofDays(today + DAY_MS, today + DAY_MS);
  const days = words === 'yesterday' ? 1 : Number(/^(?:last|past) (\d{1,4}) days?$/.exec(words)?.[1]);
  if (days > 0) return ofDays(today - days * DAY_MS, today - DAY_MS);

  const [, current, last, next, fiscal, grain, toDate] = RELATIVE.exec(words) ?? [];
  if (!grain || (toDate ? last || next : !(current ?? last ?? next))) return undefined;
  const steps = last ? -1 : next ? 1 : 0;
  const monday = today + (7 * steps - ((now.getUTCDay() + 6) % 7)) * DAY_MS;
  const whole =
    grain === 'week'
      ? ofDays(monday, monday + 6 * DAY_MS)
      : ofPeriod(periodAround(now, grain as Grain, steps, fiscal ? fiscalStart : undefined), fiscalStart);
  return toDate ? ofDays(Date.parse(whole.start), today) : whole;
}

/** Reads "Q3 2026" or "last month", in UTC. Undefined unless the text is exactly one period, with its year. */
export function datePeriod(written: string, now: Date, fiscalStart: number): DatedPeriod | undefined {
  const words = written
    .trim()
    .toLowerCase()
    .replace(/^the /, '')
    .replace(/[\s_-]+/g, ' ');
  const relative = relativePeriod(
    Object.hasOwn(SHORT_FORMS, words) ? String(SHORT_FORMS[words]) : words,
    now,
    fiscalStart,
  );
  if (relative) return relative;
  const [{ start, end, period } = { start: 0, end: 0, period: {} as Period }] = readTimes(written.trim());
  const isAmbiguous = period.reversible && period.day !== period.month;
  if (period.day && new Date(dayNumberOf(period) * DAY_MS).getUTCDate() !== period.day) return undefined;
  return period.year && end - start === written.trim().length && !isAmbiguous
    ? ofPeriod(period, fiscalStart)
    : undefined;
}
