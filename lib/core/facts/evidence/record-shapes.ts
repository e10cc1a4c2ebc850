import { isObject, type JsonObject } from '../../values';
import { pattern } from '../text/pattern';
import { dayNumberOf, type Period } from '../text/periods';
import { splitPeriod } from '../text/times';

// Ways in which a JSON record says whose its figures are, or of when, other than by one text value.

export const ID_KEY = pattern()`
  (?:^|[_ ])(?:ids?|ID|uuid|code|zip|postcode|phone|version)$|[a-z](?:Id|ID|Code)$|(?:flight|order|account
  |serial|card)_?[Nn](?:umber|o)$|last_?[Ff]our`;
const GROUP_KEY = /^(?:keys?|dimensions?|group|group_?by|groupings?)$/i;
const START_KEY = /^(?:period_?)?(?:start|from|begin)(?:_?(?:date|time))?$/i;
const END_KEY = /^(?:period_?)?(?:end|to|until)(?:_?(?:date|time))?$/i;
const PERIOD_KEY = /period|range|window|interval/i;
const MOST_GROUP_KEYS = 3;

/** The names that a value gives its record: itself, the name in `account: {id, name}`, or those in `Keys: [...]`. */
export function namesIn(key: string, value: unknown): readonly unknown[] {
  if (Array.isArray(value)) return GROUP_KEY.test(key) && value.length <= MOST_GROUP_KEYS ? value : [];
  if (!isObject(value)) return [value];
  const name = value.name ?? value.Name;
  const isOnlyAName =
    typeof name === 'string' &&
    Object.entries(value).every(([inner, item]) => item === null || typeof item === 'string' || ID_KEY.test(inner));
  return isOnlyAName ? [name] : [];
}

function periodBetween(start: unknown, end: unknown): Period | undefined {
  if (typeof start !== 'string' || typeof end !== 'string') return undefined;
  const [{ year, month, day } = {}, last] = [splitPeriod(start).period, splitPeriod(end).period];
  if (!year || !month || day !== 1 || !last?.day) return undefined;
  // The end may be the last day, or the first one after.
  const spans = (months: number): boolean =>
    (month - 1) % months === 0 && [0, 1].includes(dayNumberOf({ year, month: month + months }) - dayNumberOf(last));
  if (spans(1)) return { year, month };
  return spans(3) ? { year, quarter: (month + 2) / 3 } : spans(12) ? { year } : undefined;
}

/** The month, quarter or year that the record's start and end mark out. */
export function spanOf(record: JsonObject): Period | undefined {
  const keys = Object.keys(record);
  const start = keys.find((key) => START_KEY.test(key));
  if (start) return periodBetween(record[start], record[keys.find((key) => END_KEY.test(key)) ?? '']);
  const inner = record[keys.find((key) => PERIOD_KEY.test(key)) ?? ''];
  return isObject(inner) ? spanOf(inner) : undefined;
}
