import { within } from '../text/clauses';
import type { Figure } from '../text/figures';
import { currenciesIn, scaleNotesIn } from '../text/money';
import type { Period } from '../text/periods';
import type { TimeMention } from '../text/times';

export interface FlattenedRow {
  /** Counts the headers that came before. */
  readonly table: number;
  readonly title: string;
  readonly scale?: number;
  readonly currency?: string;
  readonly cells: readonly { readonly figure: Figure; readonly value: number; readonly period?: Period }[];
}

// Text from a PDF keeps the order of a table's cells, and loses its lines and columns.
const BETWEEN_CELLS = /^[()%$€£]*\s[\s()%$€£—–-]*$|^\)?[$€£]?\($/;
const BETWEEN_PERIODS = /^(?:,\s*\n)?[\s$€£%()*]*(?:(?:As of|At|Year|Fiscal|Ended|Restated|Actual)\s*)*$/i;
const LONGEST_TITLE = 160;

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

/** The columns that a run of periods heads. In "December 31, 2019 2018" the day is both years'. */
function headerOf(run: readonly TimeMention[]): Period[] {
  const withYears = run.filter(({ period }) => period.year);
  return (withYears.length > 1 ? withYears : run).map(({ period }) => period);
}

/** Rows of a table in running text: a title, then figures with nothing but space between them. */
export function flattenedRows(text: string, figures: readonly Figure[], times: readonly TimeMention[]): FlattenedRow[] {
  const runs = runsOf(
    text,
    figures.filter((figure) => !figure.isWord),
    BETWEEN_CELLS,
  ).filter((run) => run.length > 1);
  const headers = runsOf(text, runs.length > 0 ? times : [], BETWEEN_PERIODS).filter((run) => run.length > 1);
  // One pair, such as "49% (53%)", is an aside in a sentence.
  if (runs.length < (headers.length > 0 ? 1 : 3)) return [];
  let [table, previousEnd] = [0, 0];
  let scale: number | undefined;
  let currency: string | undefined;

  return runs.map((run) => {
    const start = run[0]?.start ?? 0;
    while ((headers[table]?.[0]?.start ?? Infinity) < start) table++;
    const header = headers[table - 1] ?? [];
    const periods = headerOf(header);
    const gap = text.slice(previousEnd, start);
    scale = scaleNotesIn(gap)[0] ?? scale;
    currency = run.find((figure) => figure.currency)?.currency ?? currenciesIn(gap)[0] ?? currency;
    const titleStart = Math.max(previousEnd, header.at(-1)?.end ?? 0, start - LONGEST_TITLE);
    const lines = text.slice(titleStart, start).split(/\n|(?<=[.:]) (?=[A-Z])/);
    previousEnd = run.at(-1)?.end ?? start;
    // An empty cell or a note's number would shift the columns, and a wrong period is worse than none.
    const linesUp = periods.length === run.length && within(times, { start, end: previousEnd }).length === 0;
    const cells = run.map((figure, column) => ({
      figure,
      value: text[figure.start - 1] === '(' ? -Math.abs(figure.value) : figure.value,
      period: linesUp ? periods[column] : undefined,
    }));
    const title = lines.findLast((line) => /\p{L}/u.test(line))?.replace(/^[\s)]+|[\s$€£(.]+$/g, '') ?? '';
    return { table, title, scale, currency, cells };
  });
}
