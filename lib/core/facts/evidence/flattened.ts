import type { Figure } from '../text/figures';
import { currenciesIn, scaleNotesIn } from '../text/money';
import type { Period } from '../text/periods';
import type { Span, TimeMention } from '../text/times';
import { type Cell, cellsOf, fillsRow, type Header } from './columns';

export interface FlattenedRow {
  /** Counts the headers that came before. */
  readonly table: number;
  readonly title: string;
  /** The heading that the row stands under, such as "Current assets". */
  readonly section: string;
  readonly scale?: number;
  readonly currency?: string;
  readonly cells: readonly Cell[];
}

// Text from a PDF keeps the order of a table's cells, and loses its lines and columns.
const BETWEEN_CELLS = /^[()%$€£]*\s[\s()%$€£—–-]*$|^\)?[$€£]?\($/;
const BETWEEN_PERIODS = /^(?:,\s*\n)?[\s$€£%()*]*(?:(?:As of|At|Year|Fiscal|Ended|Restated|Actual)\s*)*$/i;
const LONGEST_TITLE = 160;
const NOTES_COLUMN = /(?:^|\s)Notes?\s+(?![\s\d]{1,3}\b|to\b)|\sNotes?\s*$/;
const NO_HEADER: Header = { periods: [], hasNotes: false };

function runsOf<T extends { start: number; end: number }>(text: string, spans: readonly T[], gap: RegExp): T[][] {
  const runs: T[][] = [];
  for (const [index, span] of spans.entries()) {
    const previous = spans[index - 1];
    if (previous && span.start - previous.end < 120 && gap.test(text.slice(previous.end, span.start)))
      runs.at(-1)?.push(span);
    else runs.push([span]);
  }
  return runs;
}

/** The columns that a run of periods heads. A line of days may stand above a line of years, or one day above all. */
function periodsOf(run: readonly TimeMention[]): Period[] {
  const all = run.map(({ period }) => period);
  const years = all.filter(({ year }) => year);
  if (years.length < 2) return all;
  const days = all.filter(({ month }) => month);
  if (years.every(({ month }) => month) || days.length === 0) return years;
  const daysPerYear = days.length / years.length;
  return years.map(({ year }, column) => ({ ...days[Math.floor(column * daysPerYear)], year }));
}

function headerOf(text: string, run: readonly TimeMention[]): Header & Span {
  const [start, end] = [run[0]?.start ?? 0, run.at(-1)?.end ?? 0];
  return {
    start,
    end,
    periods: periodsOf(run),
    hasNotes: NOTES_COLUMN.test(text.slice(Math.max(start - 30, 0), end + 12)),
  };
}

/** A row's title, and the heading above it if there is one, from the text between it and the row before. */
function titlesIn(text: string): { title: string; heading?: string } {
  const lines = text
    // A long title wraps, and goes on in lower case.
    .replace(/(?<=[\p{L},]) *\n(?=\p{Ll})/gu, ' ')
    .split(/\n|(?<=[.:]) (?=[A-Z])/)
    .filter((line) => /\p{L}/u.test(line))
    .map((line) => line.replace(/^[\s)%—–-]+/, '').replace(/(?<![\s$€£(.—–-])[\s$€£(.—–-]+$/, ''));
  const title = lines.at(-1)?.replace(/ ?\(Notes?[\s\d]*$/i, '') ?? '';
  return {
    title,
    heading: lines
      .slice(0, -1)
      .findLast((line) => line.endsWith(':'))
      ?.slice(0, -1),
  };
}

/** Rows of a table in running text: a title, then figures with nothing but space between them. */
export function flattenedRows(text: string, figures: readonly Figure[], times: readonly TimeMention[]): FlattenedRow[] {
  const runs = runsOf(
    text,
    figures.filter((figure) => !figure.isWord),
    BETWEEN_CELLS,
  );
  const longRuns = runs.filter((run) => run.length > 1).length;
  const headers = runsOf(text, longRuns > 0 ? times : [], BETWEEN_PERIODS)
    .filter((run) => run.length > 1)
    .map((run) => headerOf(text, run));
  // One pair, such as "49% (53%)", is an aside in a sentence.
  if (longRuns < (headers.length > 0 ? 1 : 3)) return [];
  let [table, previousEnd, section] = [0, 0, ''];
  let scales: number[] = [];
  let currency: string | undefined;

  return runs.flatMap((run) => {
    const [first] = run as [Figure];
    for (; (headers[table]?.start ?? Infinity) < first.start; table++) section = '';
    const header = headers[table - 1];
    if (run.length === 1 && !(header && fillsRow(text, first, header))) return [];
    const gap = text.slice(previousEnd, first.start);
    const notes = scaleNotesIn(gap);
    if (notes.length > 0) scales = notes;
    currency = run.find((figure) => figure.currency)?.currency ?? currenciesIn(gap)[0] ?? currency;
    const titleStart = Math.max(previousEnd, header?.end ?? 0, first.start - LONGEST_TITLE);
    const { title, heading = section } = titlesIn(text.slice(titleStart, first.start));
    previousEnd = run.at(-1)?.end ?? first.start;
    section = /^(?:total|net cash)/i.test(title) ? '' : heading;
    return {
      table,
      title: /^total$/i.test(title) ? `${title} ${heading.toLowerCase()}`.trim() : title,
      section: heading,
      // "In millions, except shares in thousands" does not say which rows are which.
      scale: scales.length > 1 ? undefined : scales[0],
      currency,
      cells: cellsOf(text, run, header ?? NO_HEADER),
    };
  });
}
