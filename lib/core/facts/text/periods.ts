/** A span of time, with only the parts that were stated. */
export interface Period {
  readonly year?: number;
  readonly half?: number;
  readonly quarter?: number;
  readonly month?: number;
  readonly day?: number;
  /** 0 is Sunday. */
  readonly weekday?: number;
  readonly fiscal?: boolean;
  /** Set for 03/04/2027, whose day and month may be the other way round. */
  readonly reversible?: boolean;
}

export const NO_PERIOD: Period = {};
export const DAY_MS = 86_400_000;

export const MONTHS = 'January February March April May June July August September October November December'.split(
  ' ',
);
export const WEEKDAYS = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ');

export function dayNumberOf({ year = 2000, month = 1, day = 1 }: Period): number {
  return Date.UTC(year, month - 1, day) / DAY_MS;
}

export function periodOfDate(date: Date): Period {
  return { year: date.getUTCFullYear(), month: date.getUTCMonth() + 1, day: date.getUTCDate() };
}

/** The parts of both, where a header or a record gives a period in pieces. */
export function joinPeriods(outer: Period | undefined, inner: Period | undefined): Period | undefined {
  if (!outer || !inner) return inner ?? outer;
  return {
    year: inner.year ?? outer.year,
    half: inner.half ?? outer.half,
    quarter: inner.quarter ?? outer.quarter,
    month: inner.month ?? outer.month,
    day: inner.day ?? outer.day,
    weekday: inner.weekday ?? outer.weekday,
    fiscal: inner.fiscal ?? outer.fiscal,
    reversible: inner.reversible ?? outer.reversible,
  };
}

export function readingsOf(period: Period): Period[] {
  return period.reversible ? [period, { ...period, month: period.day, day: period.month }] : [period];
}

/** Restates a period in the terms of a fiscal year that starts in this month, and is named for the year it ends in. */
function inFiscalTerms(period: Period, startMonth: number): Period {
  const month = period.month ?? (period.quarter && period.quarter * 3 - 2);
  if (period.fiscal && period.month === undefined) return period;
  if (month === undefined) return period;
  const quarter = Math.floor(((month - startMonth + 12) % 12) / 3) + 1;
  const year = period.year && period.year + (startMonth > 1 && month >= startMonth ? 1 : 0);
  return { ...period, year, quarter };
}

/** A period's parts from the largest down, with those that follow from the stated ones. */
function partsOf(period: Period): (number | undefined)[] {
  const { year, month, day } = period;
  const quarter = period.quarter ?? (month && Math.ceil(month / 3));
  const weekday = period.weekday ?? (day && year ? (dayNumberOf(period) + 4) % 7 : undefined);
  return [year, period.half ?? (quarter && Math.ceil(quarter / 2)), quarter, month, day, weekday];
}

function grainOf({ half, quarter, month, day, weekday }: Period): string {
  return day || weekday !== undefined ? 'day' : month ? 'month' : quarter ? 'quarter' : half ? 'half' : 'year';
}

/** `same`, `overlapping` (one lies within the other, or nothing tells them apart) or `apart`. */
export function comparePeriods(a: Period, b: Period, fiscalStart: number = 1): 'same' | 'overlapping' | 'apart' {
  if (a.reversible || b.reversible) {
    const plain = (period: Period): Period[] => readingsOf(period).map((each) => ({ ...each, reversible: false }));
    const outcomes = plain(a).flatMap((x) => plain(b).map((y) => comparePeriods(x, y, fiscalStart)));
    return outcomes.find((outcome) => outcome !== 'apart') ?? 'apart';
  }
  const isFiscal = fiscalStart > 1 && (a.fiscal || b.fiscal) && (a.month === undefined || b.month === undefined);
  const x = partsOf(isFiscal ? inFiscalTerms(a, fiscalStart) : a);
  const y = partsOf(isFiscal ? inFiscalTerms(b, fiscalStart) : b);
  let sharesAPart = false;
  for (const [index, part] of x.entries()) {
    if (part === undefined || y[index] === undefined) continue;
    if (part !== y[index]) return 'apart';
    sharesAPart = true;
  }
  return sharesAPart && grainOf(a) === grainOf(b) ? 'same' : 'overlapping';
}

/** Months from the start of year 0, for putting periods in order. Days are a fraction. */
export function monthNumberOf({ year = 0, half, quarter, month, day = 0 }: Period): number {
  return year * 12 + (month ?? (quarter ? quarter * 3 : half ? half * 6 : 12)) + day / 32;
}

export function describePeriod({ year, half, quarter, month, day, weekday, fiscal }: Period): string {
  const within = month
    ? `${day ?? ''} ${MONTHS[month - 1]}`
    : quarter
      ? `Q${quarter}`
      : half
        ? `H${half}`
        : (WEEKDAYS[weekday ?? 7] ?? '');
  return `${within} ${year ? `${fiscal ? 'FY' : ''}${year}` : ''}`.trim();
}
