import { memoised } from './memo';
import { joinPeriods, MONTHS, NO_PERIOD, type Period, WEEKDAYS } from './periods';

export interface Span {
  readonly start: number;
  readonly end: number;
}

export interface TimeMention extends Span {
  readonly period: Period;
}

type Parts = readonly (string | undefined)[];

const MONTH = `(${MONTHS.map((name) => `${name.slice(0, 3)}(?:${name.slice(3)})?`).join('|')}|Sept)\\b\\.?`;
const YEAR = '((?:19|20)\\d\\d)(?![.,]?\\d)';
const DAY = '([12]\\d|3[01]|0?[1-9])(?:st|nd|rd|th)?(?![.,:]\\d{1,3}\\b|\\d|%)';
const FISCAL = '(FY|fiscal(?: year)?|financial year)';
const OF_YEAR = `(?:[ _/-]?(?:of |in )?(?:the )?(?:${FISCAL} ?'?(\\d{4}|\\d\\d)|(?:CY ?)?${YEAR}|['’](\\d\\d))(?!\\d))?`;
const ORDINALS = ['first', 'second', 'third', 'fourth', '1st', '2nd', '3rd', '4th'];
const ORDINAL = `(${ORDINALS.join('|')})`;
const CLOCK = '(?:[T ]\\d\\d:\\d\\d(?::\\d\\d(?:\\.\\d+)?)?(?:Z|[+-]\\d\\d:?\\d\\d)?)?';

function yearOf(digits: string | undefined): number | undefined {
  if (digits === undefined) return undefined;
  return digits.length === 4 ? Number(digits) : Number(digits) + (Number(digits) < 70 ? 2000 : 1900);
}

function monthOf(name: string = ''): number {
  return MONTHS.findIndex((month) => month.slice(0, 3).toLowerCase() === name.slice(0, 3).toLowerCase()) + 1;
}

function partOfYear(unit: string, number: number, [fiscal, ...years]: Parts): Period {
  return {
    [/^q/i.test(unit) ? 'quarter' : 'half']: number,
    year: yearOf(years.find(Boolean)),
    fiscal: fiscal ? true : undefined,
  };
}

function numericDate([first, separator, second, again, year]: Parts): Period | undefined {
  const [a, b] = [Number(first), Number(second)];
  if (separator !== again || Math.min(a, b) > 12 || Math.max(a, b) > 31) return undefined;
  return a > 12
    ? { year: yearOf(year), month: b, day: a }
    : { year: yearOf(year), month: a, day: b, reversible: b <= 12 };
}

// The first that matches at a position wins, so longer forms come first.
const FORMS: readonly [string, (parts: Parts) => Period | undefined][] = [
  [
    `((?:19|20)\\d\\d)[-/.](1[0-2]|0?[1-9])[-/.]([0-3]?\\d)(?!\\d)${CLOCK}`,
    ([y, m, d]) => ({ year: yearOf(y), month: Number(m), day: Number(d) }),
  ],
  [`(\\d\\d?)([/.-])(\\d\\d?)([/.-])((?:19|20)\\d\\d|(?<=/)\\d\\d)(?![\\d/])`, numericDate],
  [
    `(?:(\\d{4})年 ?)?(\\d\\d?)月(?:(\\d\\d?)[日号])?`,
    ([y, m, d]) => ({ year: yearOf(y), month: Number(m), day: d ? Number(d) : undefined }),
  ],
  [
    `(?:(\\d{4})年? ?)?第?([一二三四1-4])季度`,
    ([y, q = '']) => ({ year: yearOf(y), quarter: Number(q) || '一二三四'.indexOf(q) + 1 }),
  ],
  [`(\\d\\d?)-${MONTH}-(\\d{4}|\\d\\d)`, ([d, m, y]) => ({ year: yearOf(y), month: monthOf(m), day: Number(d) })],
  [
    `${DAY}\\.? (?:of )?${MONTH}(?:,? ${YEAR}|(?! \\d))`,
    ([d, m, y]) => ({ year: yearOf(y), month: monthOf(m), day: Number(d) }),
  ],
  [
    `${MONTH} ${DAY}(?:(?:[-–]| (?:to|and) )[0-3]?\\d(?:st|nd|rd|th)?\\b(?![.,:]\\d))?(?:\\s?,?\\s*${YEAR})?`,
    ([m, d, y]) => ({ year: yearOf(y), month: monthOf(m), day: Number(d) }),
  ],
  [
    `${MONTH}(?:(?:,| of)? ${YEAR}|(?: ['’]|-)(\\d{4}|\\d\\d)\\b)?`,
    ([m, y, short]) => ({ year: yearOf(y ?? short), month: monthOf(m) }),
  ],
  [
    `(?:${FISCAL} ?(\\d{4}|\\d\\d)|${YEAR})[ _/-]?([QH])([1-4])(?!\\d)`,
    ([f, a, b, unit = '', n]) => partOfYear(unit, Number(n), [f, a, b]),
  ],
  [`([1-4])([QH]) ?(FY)?(\\d{4}|\\d\\d)\\b`, ([n, unit = '', ...rest]) => partOfYear(unit, Number(n), rest)],
  [
    `(Q(?=[1-4])|H(?=[12])|quarter )([1-4])(?!\\d\\b)${OF_YEAR}(?![a-z\\d])`,
    ([unit = '', n, ...rest]) => partOfYear(unit, Number(n), rest),
  ],
  [
    `${ORDINAL}[ -](fiscal )?(quarter|half(?= of (?:the year|FY|fiscal|\\d{4})| \\d{4}))${OF_YEAR}`,
    ([n = '', f, unit = '', fiscal, ...years]) =>
      partOfYear(unit, (ORDINALS.indexOf(n.toLowerCase()) % 4) + 1, [f ?? fiscal, ...years]),
  ],
  [
    `(?:${FISCAL} ?'?|F(?=\\d\\d\\b))(?:\\d{2,4}/)?(\\d{4}|\\d\\d)(?!\\d)`,
    ([, y]) => ({ year: yearOf(y), fiscal: true }),
  ],
  [`((?:19|20)\\d\\d)[-/](0[1-9]|1[0-2])(?![\\d/-])`, ([y, m]) => ({ year: yearOf(y), month: Number(m) })],
  [`((?:19|20)\\d\\d)[-/–](\\d\\d)(?![\\d/-]|[.,]\\d)`, ([y]) => ({ year: Number(y) + 1, fiscal: true })],
  [`(?<![$€£¥#]|[$€£¥] |\\d[.,]|(?:USD|EUR|GBP) )${YEAR}(?![a-z%]{2}|%)`, ([y]) => ({ year: yearOf(y) })],
  [
    `(${WEEKDAYS.join('|')})s?\\b`,
    ([name = '']) => ({ weekday: WEEKDAYS.findIndex((day) => day.toLowerCase() === name.toLowerCase()) }),
  ],
];

const ANY_FORM = new RegExp(
  `(?<![A-Za-z\\d])(?=[\\dadfhjmnoqstw第一二三四])(?:${FORMS.map(([form]) => `(${form})`).join('|')})`,
  'gi',
);
const GROUP_COUNTS = FORMS.map(([form]) => (new RegExp(`${form}|`).exec('')?.length ?? 1) - 1);

/** "may" and "march" are verbs too, and "Mar" or "Jan" alone is more often a name. */
function isOnlyAWord(text: string, { start, end }: Span): boolean {
  const word = text.slice(start, end).replace(/\.$/, '');
  if (/\d/.test(word) || text.trim().length === word.length) return /^\d+ may$/.test(word);
  if (/^ma(y|rch)$/.test(word)) return true;
  return (
    word.length === 3 && !/\b(?:in|of|for|to|from|and|during|since) $/i.test(text.slice(Math.max(start - 8, 0), start))
  );
}

/** Every date, month, quarter, year and weekday in a text. */
export function readTimes(written: string): TimeMention[] {
  // Models and word processors keep a date on one line with these.
  const text = written.replace(/[\u00a0\u2009\u202f\u2010\u2011]/g, (mark) => (/\s/.test(mark) ? ' ' : '-'));
  const mentions: TimeMention[] = [];
  ANY_FORM.lastIndex = 0;
  for (let match = ANY_FORM.exec(text); match; match = ANY_FORM.exec(text)) {
    let [form, group] = [0, 1];
    while (match[group] === undefined) group += 1 + (GROUP_COUNTS[form++] ?? 0);
    const read = FORMS[form]?.[1](match.slice(group + 1, group + 1 + (GROUP_COUNTS[form] ?? 0)));
    const span = { start: match.index, end: match.index + match[0].replace(/\.$/, '').length };
    if (!read || (read.month && isOnlyAWord(text, span))) continue;
    mentions.push({ start: span.start, end: span.end, period: joinPeriods(NO_PERIOD, read) ?? read });
  }
  return mentions;
}

/** The period that a header, key or cell names, and what is left of its text. */
export const splitPeriod: (text: string) => { readonly period?: Period; readonly rest: string } = memoised((text) => {
  const mentions = readTimes(text);
  if (mentions.length === 0) return { rest: text };
  const rest = mentions.reduceRight((left, { start, end }) => `${left.slice(0, start)} ${left.slice(end)}`, text);
  // "2019 vs 2018" is a comparison, and belongs to neither.
  const isSeveral = new Set(mentions.flatMap(({ period }) => period.year ?? [])).size > 1;
  return {
    period: isSeveral
      ? undefined
      : mentions.map(({ period }) => period).reduce<Period | undefined>(joinPeriods, undefined),
    rest,
  };
});
