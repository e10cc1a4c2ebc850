import { isObject, type JsonObject, parseJson } from '../../values';
import type { Quantity } from '../text/figures';
import { currencyOf, scaleOf } from '../text/money';
import { NUMBER_WORD, readNumeral } from '../text/numerals';
import { periodOfDate } from '../text/periods';
import { unitOf } from '../text/units';
import { figureOfCell } from './cells';
import { type Evidence, type Fact, NO_QUANTITY, NO_SETTING, type Setting } from './fact';
import { readProse } from './prose';
import { ID_KEY, namesIn, spanOf } from './record-shapes';
import { nest, notationOf, settingOfKey, settingOfName } from './setting';
import { readText } from './text';

const TIME_KEY = /time|date|_at$|[a-z]At$|^dt$|epoch/i;
const NOTATION_KEY = /^(?:\w*currency(?:_?code)?|ccy|units?|\w+_units?|uom|scale|denomination|magnitude|multiplier)$/i;
const META_KEY = /^_?(?:meta|metadata|header|info|context|params|filters?)$/i;
const RANGE_KEY = /^(?:from|to|since|until)$|start|end$|end_|End[A-Z]|before|after|compar/i;
const PERIOD_PARTS = /^(?:fiscal_?|calendar_?)?(year|quarter|month)s?$|^(fy)$/i;
const COLUMN_KEYS = ['columns', 'headers', 'header', 'fields', 'cols', 'ColumnMetadata'];
const HAS_NUMBER_WORD = new RegExp(NUMBER_WORD);
const LONGEST_NAME = 80;
const DEEPEST = 60;

function embeddedJson(value: unknown): unknown {
  return typeof value === 'string' && /^\s*[{[]/.test(value) ? (parseJson(value) ?? value) : value;
}

/** `{columns, rows}`, or a list of lists with a header, as records. */
function asRecords(columns: unknown, rows: unknown): JsonObject[] | undefined {
  if (!Array.isArray(columns) || !Array.isArray(rows) || rows.length === 0) return undefined;
  const names = columns.map((column) => (isObject(column) ? (column.name ?? column.label ?? column.title) : column));
  if (
    !names.every((name) => typeof name === 'string') ||
    !rows.every((row) => Array.isArray(row) && row.length === names.length)
  )
    return undefined;
  const unwrapped = (cell: unknown): unknown =>
    isObject(cell) && Object.keys(cell).length === 1 ? Object.values(cell)[0] : cell;
  return rows.map((row: unknown[]) => Object.fromEntries(row.map((cell, index) => [names[index], unwrapped(cell)])));
}

interface Place {
  readonly path: string;
  /** The path without its positions in lists. */
  readonly series: string;
  readonly key: string;
  readonly depth: number;
  readonly list?: readonly unknown[];
  /** Lists of names that stand beside or above, which lists of numbers of the same length run along. */
  readonly axes: readonly (readonly [key: string, names: readonly (string | number)[]])[];
  /** As in `units: {revenue: "USD millions"}`. */
  readonly units?: JsonObject;
}

/** Reads JSON of any shape. A number is described by the keys above it, and by the text values beside those keys. */
export class JsonReader {
  private readonly keys = new Map<string, Setting>();
  private readonly names = new Map<string, Setting>();

  constructor(
    private readonly evidence: Evidence,
    private readonly tool: string,
    private readonly origin: Extract<Fact['origin'], 'data' | 'said'>,
  ) {}

  /** A list among the call's arguments, such as its periods, names the items of a list of numbers as long as it. */
  read(value: unknown, setting: Setting, args: JsonObject = {}): void {
    const axes = Object.entries(args).filter((entry): entry is [string, string[]] => isAxis(...entry));
    this.visit(value, setting, { path: '', series: '', key: '', depth: 0, axes });
  }

  /** What a record's own values say about the numbers in it: whose they are, of when, and in what unit. */
  settingOfRecord(record: JsonObject): Setting {
    let setting: Setting = { labels: [] };
    for (const key in record) {
      const value = record[key];
      // `status: "shipped"` would lend its word to every field, and `shipped_at` would no longer stand out.
      if (typeof value === 'string' && /^stat(?:us|e)$/i.test(key) && `${value.toLowerCase()}_at` in record) continue;
      for (const name of namesIn(key, value)) {
        const part = typeof name === 'string' || typeof name === 'number' ? this.settingOfField(key, name) : undefined;
        if (part) setting = nest(setting, part);
      }
      if (META_KEY.test(key) && isObject(value))
        setting = nest(setting, { ...this.settingOfRecord(value), labels: [] });
    }
    const span = spanOf(record);
    return span ? { ...setting, period: span } : setting;
  }

  private settingOfField(key: string, value: string | number): Setting | undefined {
    const [, part, fy] = PERIOD_PARTS.exec(key) ?? [];
    if ((part || fy) && /^\d+$/.test(String(value))) {
      const period = { [part?.toLowerCase() ?? 'year']: Number(value), ...(/^f/i.test(key) && { fiscal: true }) };
      this.evidence.periods.push(period);
      return { labels: [], period };
    }
    if (NOTATION_KEY.test(key)) {
      if (typeof value === 'number')
        return /scale|multiplier/i.test(key) && value >= 1000 ? { labels: [], scale: value } : undefined;
      const noted = notationOf(value);
      const unit = unitOf(value) ?? noted.unit;
      return {
        labels: [],
        currency: currencyOf(value) ?? noted.currency,
        scale: noted.scale ?? (unit ? undefined : scaleOf(value)),
        unit,
      };
    }
    if (typeof value === 'number' || value.length > LONGEST_NAME || /^\s*[{[]|^https?:|\n/.test(value))
      return undefined;
    if (!/^(?:19|20)\d\d$/.test(value) && figureOfCell(value)) return undefined;
    const cacheKey = `${key} ${value}`;
    let setting = this.names.get(cacheKey);
    if (!setting) {
      const { labels, period, scale, currency } = settingOfName(this.evidence, value, key);
      // A record's other dates, such as when it was updated or will renew, are not the period of its figures.
      const isItsPeriod =
        RANGE_KEY.test(key) && !/^period_?end/i.test(key)
          ? false
          : !period?.day || /^(?:date|day|dt\w*|period\w*|as_?of\w*|time\w*|month|week\w*)$/i.test(key);
      const isNote = /note|desc|caption|title/i.test(key);
      setting = { labels, period: isItsPeriod ? period : undefined, ...(isNote && { scale, currency }) };
      this.names.set(cacheKey, setting);
    }
    return setting;
  }

  private visit(raw: unknown, setting: Setting, place: Place): void {
    const value = embeddedJson(raw);
    if (place.depth > DEEPEST) return;
    if (Array.isArray(value)) this.visitList(asRecords(value[0], value.slice(1)) ?? value, setting, place);
    else if (isObject(value)) this.visitRecord(value, setting, place);
    else if (typeof value === 'number') this.addNumber(value, setting, place);
    else if (typeof value === 'string') this.visitText(value, setting, place);
  }

  private visitList(items: readonly unknown[], setting: Setting, place: Place): void {
    this.evidence.sizes.add(items.length);
    const series = `${place.series}[]`;
    const axes = items.some(isAmount)
      ? place.axes.filter(([key, names]) => names.length === items.length && key !== place.key)
      : [];
    for (const [index, item] of items.entries()) {
      // ["Fabrikam", "2026-Q1", 410.08] is a record without keys.
      const names =
        Array.isArray(item) && item.length <= 12
          ? [...item.entries()]
          : axes.map(([key, along]) => [key, along[index]]);
      const inner = names.length > 0 ? nest(setting, this.settingOfRecord(Object.fromEntries(names))) : setting;
      this.visit(item, inner, {
        ...place,
        path: `${place.path}[${index}]`,
        series,
        depth: place.depth + 1,
        list: items,
      });
    }
  }

  private visitRecord(record: JsonObject, outer: Setting, place: Place): void {
    const setting = nest(outer, this.settingOfRecord(record));
    const columns = COLUMN_KEYS.map((key) => record[key]).find(Boolean);
    const units = isObject(record.units) ? record.units : place.units;
    const hasEntity = setting.labels.some(({ role }) => role === 'entity');
    let { axes } = place;
    for (const key in record) if (isAxis(key, record[key])) axes = [...axes, [key, record[key] as string[]]];
    for (const key in record) {
      const value = record[key];
      const ofKey =
        this.keys.get(key) ?? settingOfKey(this.evidence, key, hasEntity && !isObject(value) ? 'metric' : undefined);
      this.keys.set(key, ofKey);
      const unit = units?.[key];
      const own = typeof unit === 'string' ? nest(ofKey, this.settingOfField('unit', unit) ?? NO_SETTING) : ofKey;
      const series = `${place.series}.${ofKey.period || ofKey.labels[0]?.role === 'entity' ? '*' : key}`;
      const inner = {
        path: place.path ? `${place.path}.${key}` : key,
        series,
        key,
        depth: place.depth + 1,
        list: place.list,
        axes,
        units,
      };
      this.visit(asRecords(columns, value) ?? value, nest(setting, own), inner);
    }
  }

  private visitText(text: string, setting: Setting, place: Place): void {
    const source = this.sourceAt(place);
    const figure = figureOfCell(text);
    if (figure) this.addFact(figure, setting, place);
    else if (this.origin === 'data' && (text.includes('\n') || text.length > 2 * LONGEST_NAME || !place.path))
      readText(this.evidence, text, setting, source);
    else if (/\d/.test(text) || HAS_NUMBER_WORD.test(text)) {
      const labels = setting.labels.filter((label) => label.text !== text);
      readProse(
        this.evidence,
        text,
        { ...setting, labels },
        { source, origin: this.origin === 'data' ? 'prose' : 'said', isField: true },
      );
    }
  }

  private addNumber(value: number, setting: Setting, place: Place): void {
    const ms = value > 1e11 ? value : value * 1000;
    if (TIME_KEY.test(place.key) && ms > 1e11 && ms < 1e13) {
      const date = periodOfDate(new Date(ms));
      this.evidence.periods.push(date);
      this.evidence.add(NO_QUANTITY, NO_SETTING, {
        date,
        labels: setting.labels,
        source: this.sourceAt(place),
        origin: this.origin,
      });
      return;
    }
    const step = Number.isInteger(value) ? 1 : readNumeral(String(value)).step;
    this.addFact({ value, step, mayBeGrouped: false }, setting, place);
  }

  private addFact(figure: Quantity, setting: Setting, place: Place): void {
    const origin = ID_KEY.test(place.key) || PERIOD_PARTS.test(place.key) ? 'name' : this.origin;
    const { labels, period } = setting;
    const hasOwnScale = (figure.scale ?? setting.scale) !== undefined;
    this.evidence.add(figure, setting, {
      labels,
      period,
      hasOwnScale,
      source: this.sourceAt(place),
      origin,
      series: `${this.tool} ${place.series}`,
      list: place.list,
    });
  }

  private sourceAt({ path }: Place): string {
    return path ? `${this.tool} → ${path}` : this.tool;
  }
}

function isAmount(item: unknown): boolean {
  return typeof item === 'number' || (typeof item === 'string' && figureOfCell(item) !== undefined);
}

function isAxis(key: string, list: unknown): boolean {
  if (!Array.isArray(list) || list.length < 2) return false;
  const isYear = (item: unknown): boolean =>
    /^(?:19|20)\d\d$/.test(String(item)) && (typeof item === 'string' || /year|period|fy/i.test(key));
  return list.every((item) => isYear(item) || (typeof item === 'string' && !isAmount(item)));
}
