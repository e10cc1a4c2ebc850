import { isDate } from 'node:util/types';
import { withTimeLimit } from '../../concurrency';
import { messageOf } from '../../errors';
import { type ExpectedFact, type LookUp, VALUE_KINDS, type ValueKind } from '../../golden/expected-fact';
import { suggestion } from '../../validation/suggest';
import { clip, isObject } from '../../values';
import { type Figure, scan } from '../text/figures';
import { currencyOf } from '../text/money';
import { readTimes } from '../text/times';
import { type DatedPeriod, datePeriod, isoDay } from './calendar';

/** What a source is asked: the fact's `entity`, `scope`, `metric`, `period`, `period_start`, `period_end` and params. */
export type SourceRequest = Readonly<Record<string, string>>;
export type Source = (request: SourceRequest, signal: AbortSignal) => Promise<unknown>;
export type Sources = ReadonlyMap<string, Source>;

/** An expected fact as it stood at run time. It is stored with the result. */
export interface Truth extends Omit<ExpectedFact, ValueKind> {
  readonly amount?: number | string;
  readonly date?: string;
  readonly status?: string;
  readonly period_start?: string;
  readonly period_end?: string;
  /** The sources that its values came from. */
  readonly sources?: readonly string[];
}

export interface Clock {
  readonly now: Date;
  readonly fiscalStart: number;
}

// An idle Redshift workgroup takes some time to wake.
const LOOK_UP_SECONDS = 45;
const ALL_DIGITS = { useGrouping: false, maximumFractionDigits: 20 };

/** The one figure that a text is, with nothing left over but words. */
export function amountOf(value: number | string, unit: string = ''): Figure | undefined {
  const isBare = typeof value === 'number' || /^\s*-?\d+(\.\d+)?\s*$/.test(value);
  // Decimals keep a bare 2026 from being read as a year, and 1.234 as a group of thousands.
  const digits = Number(value).toLocaleString('en-US', { ...ALL_DIGITS, minimumFractionDigits: 6 });
  const [, sign = '', rest = unit] = /^([$€£¥])\s*(.*)/.exec(unit) ?? [];
  const units = rest.replace(/\b[a-z]{3}\b/g, (code) => currencyOf(code) ?? code);
  const written = isBare ? `${sign}${digits} ${units}` : `${String(value).trim()} ${sign}${units}`;
  const { figures, times } = scan(written);
  const [figure, another] = figures;
  if (!figure || another || figure.isName || times.length > 0) return undefined;
  return figure.start === 0 && /^[\p{L}\s/$€£¥]*$/u.test(written.slice(figure.end)) ? figure : undefined;
}

export function spelledOut(fact: ExpectedFact | string): ExpectedFact {
  if (typeof fact !== 'string') return fact;
  const { figures, times } = scan(fact);
  // Text that mixes an amount with more is refused as an amount, so that no part of it goes unchecked.
  if (amountOf(fact) || figures.some(({ currency, unit }) => currency ?? unit)) return { amount: fact };
  return times.length > 0 && /\d/.test(fact) ? { date: fact } : { status: fact };
}

function periodProblem(key: string, written: string, { now, fiscalStart }: Clock): string | undefined {
  const dated = datePeriod(written, now, fiscalStart);
  if (key === 'date' ? dated?.period : dated) return undefined;
  if (readTimes(written)[0]?.period.reversible)
    return `the ${key} "${written}" may have the day or the month first. Write it as YYYY-MM-DD.`;
  const forms = key === 'date' ? '2027-03-01 or "March 2027"' : '"Q3 2026", "FY2027", 2026-09 or "last month"';
  return `the ${key} "${clip(written, 60)}" cannot be read. Write it as ${forms}.`;
}

function valueProblem(
  kind: ValueKind,
  value: number | string,
  { unit }: ExpectedFact,
  clock: Clock,
): string | undefined {
  if (kind === 'date') return periodProblem(kind, String(value), clock);
  if (kind === 'status' || amountOf(value, unit)) return undefined;
  const fix = 'Give one such as 410.08, "$4.2 million" or "12%", and anything else as a fact of its own.';
  return `the amount "${clip(String(value), 60)}" is not one figure. ${fix}`;
}

/** What is wrong with a fact as the case states it. */
export function problemOf(fact: ExpectedFact, sources: Sources, clock: Clock): string | undefined {
  const problems = VALUE_KINDS.map((kind) => {
    const value = fact[kind];
    if (typeof value !== 'object') return value === undefined ? undefined : valueProblem(kind, value, fact, clock);
    if (sources.has(value.source)) return undefined;
    const advice =
      sources.size > 0 ? suggestion(value.source, [...sources.keys()]) : 'Add it to the config\'s "facts.sources".';
    return `no source is named "${value.source}". ${advice}`;
  });
  return problems.find(Boolean) ?? (fact.period && periodProblem('period', fact.period, clock));
}

function requestOf(
  { entity, scope, metric }: ExpectedFact,
  dated: DatedPeriod | undefined,
  { params }: LookUp,
): SourceRequest {
  const request = {
    entity,
    scope,
    metric,
    period: dated?.name,
    period_start: dated?.start,
    period_end: dated?.end,
    ...params,
  };
  return Object.fromEntries(
    Object.entries(request).filter((entry): entry is [string, string] => entry[1] !== undefined),
  );
}

async function lookUp(source: Source | undefined, request: SourceRequest): Promise<number | string> {
  const error = (): Error => new Error(`no value within ${LOOK_UP_SECONDS} s`);
  const reply = await withTimeLimit({ ms: LOOK_UP_SECONDS * 1000, error }, (signal) => source?.(request, signal));
  const value = isObject(reply) && 'value' in reply ? reply.value : reply;
  if (isDate(value)) {
    // A date that was made at local midnight means that local day.
    const offset = value.getHours() + value.getMinutes() === 0 ? value.getTimezoneOffset() * 60_000 : 0;
    return isoDay(value.getTime() - offset);
  }
  if (typeof value === 'string' && /^\d{4}-\d\d-\d\d[T ]\d\d:/.test(value)) return value.slice(0, 10);
  if (typeof value === 'bigint' || typeof value === 'boolean') return String(value);
  if (typeof value === 'number' ? Number.isFinite(value) : typeof value === 'string' && value.trim())
    return value as number | string;
  throw new Error(`it gave ${clip(JSON.stringify(value) ?? 'nothing', 60)}, which is no value`);
}

/** Dates the fact's period and looks up its values. It rejects if a source fails, or gives what cannot be compared. */
export async function resolveFact(fact: ExpectedFact, sources: Sources, clock: Clock): Promise<Truth> {
  const dated = fact.period ? datePeriod(fact.period, clock.now, clock.fiscalStart) : undefined;
  const values: Partial<Record<ValueKind, number | string>> = {};
  const asked: string[] = [];
  for (const kind of VALUE_KINDS) {
    let value = fact[kind];
    if (typeof value === 'object') {
      const { source } = value;
      asked.push(source);
      try {
        value = await lookUp(sources.get(source), requestOf(fact, dated, value));
        if (valueProblem(kind, value, fact, clock))
          throw new Error(`it gave "${clip(String(value), 60)}", which is no ${kind}`);
      } catch (cause) {
        throw new Error(`the look-up in "${source}" failed: ${messageOf(cause)}`, { cause });
      }
    }
    values[kind] = value;
  }
  return {
    ...fact,
    amount: values.amount,
    date: values.date === undefined ? undefined : datePeriod(String(values.date), clock.now, clock.fiscalStart)?.name,
    status: values.status?.toString(),
    period: dated?.name,
    period_start: dated?.start,
    period_end: dated?.end,
    sources: asked.length > 0 ? asked : undefined,
  };
}
