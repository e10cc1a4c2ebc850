import { parse } from 'csv-parse/sync';
import { splitPeriod } from '../text/times';
import { figureOfCell } from './cells';
import { type Evidence, NO_SETTING, type Setting } from './fact';
import { type Grid, readGrid } from './grid';
import { readProse } from './prose';
import { nest, notationOf, settingOfName } from './setting';

const RULE = /^[\s|:+=-]*[-=]{2}[\s|:+=-]*$/;

const LONE_CELL = /^[\s$(]*\d[\d,.]*[\s)]*$/;
const LONGEST_TITLE = 80;

export function isTableRule(line: string): boolean {
  return RULE.test(line);
}

function pipeCells(line: string): string[] {
  return line
    .trim()
    .replace(/^\||\|$/g, '')
    .split(/(?<!\\)\|/)
    .map((cell) => cell.trim());
}

function delimitedCells(line: string, delimiter: string): string[] {
  if (!line.includes('"')) return line.split(delimiter).map((cell) => cell.trim());
  try {
    return parse(line, { delimiter, relax_quotes: true, trim: true })[0] ?? [];
  } catch {
    return [];
  }
}

function alignedCells(line: string): string[] {
  return line.trim().split(/(?<![$€£ ]) {2,}/);
}

interface Layout {
  readonly fits: (line: string) => boolean;
  readonly cells: (line: string) => string[];
  /** Whether every row must have as many cells as the header. */
  readonly isStrict: boolean;
}

const LAYOUTS: readonly Layout[] = [
  { fits: (line) => line.includes('|'), cells: pipeCells, isStrict: false },
  {
    fits: (line) => line.includes('\t'),
    cells: (line) => line.split('\t').map((cell) => cell.trim()),
    isStrict: false,
  },
  ...[';', ','].map((delimiter) => ({
    fits: (line: string) => line.includes(delimiter) && !/[a-z]\.(?: |$)/.test(line.slice(-2)),
    cells: (line: string) => delimitedCells(line, delimiter),
    isStrict: true,
  })),
  { fits: (line) => /\S {2,}\S/.test(line), cells: alignedCells, isStrict: true },
];

/** "Receivables, net" above "2,487" has as many commas as a CSV file would, and is a row of a flattened page. */
function hasCommasOfProse(lines: readonly string[], from: number): boolean {
  const [header = '', row = ''] = lines.slice(from, from + 2);
  const isAmongCells = lines.slice(Math.max(from - 4, 0), from).some((line) => LONE_CELL.test(line));
  const isGrouped = /(?<![\d,"])\d{1,3}(?:,\d{3})+(?![\d,"])/.test(row);
  return isGrouped && (isAmongCells || /,(?: |$)/.test(header));
}

/** The table that starts at this line, and the line after it. */
function tableAt(lines: readonly string[], from: number): { grid: Grid; next: number } | undefined {
  for (const { fits, cells, isStrict } of LAYOUTS) {
    if (!fits(lines[from] ?? '') || isTableRule(lines[from] ?? '')) continue;
    if (isStrict && cells !== alignedCells && hasCommasOfProse(lines, from)) continue;
    const written = cells(lines[from] ?? '');
    // In an aligned table, the corner above the rows' titles is often blank.
    const isAligned = isStrict && cells === alignedCells;
    const header = isAligned && /^ {2}/.test(lines[from] ?? '') ? ['', ...written] : written;
    // A strict layout is also how prose and flattened pages look, so it needs a header of names.
    if (
      isStrict &&
      (header.some((cell) => cell.length > 40 || /(?:^|[\s$(])\d[\d.]*\)?(?:\s|$)/.test(splitPeriod(cell).rest)) ||
        splitPeriod(header[0] ?? '').period)
    )
      continue;
    const rows = [header];
    let ruledAfter: number | undefined;
    let next = from + 1;
    for (; next < lines.length; next++) {
      const line = lines[next] ?? '';
      if (isTableRule(line)) {
        ruledAfter ??= rows.length;
        continue;
      }
      const row = fits(line) ? cells(line) : [];
      // A section's title has a line to itself.
      if (
        isAligned &&
        row.length < 2 &&
        /^\s*\p{L}\D*$/u.test(line) &&
        cells(lines[next + 1] ?? '').length === header.length &&
        !/^ {8}/.test(lines[next + 1] ?? '')
      ) {
        rows.push([line.trim()]);
        continue;
      }
      if (row.length < 2 || (isStrict && row.length !== header.length)) break;
      rows.push(row);
    }
    if (
      rows.length < 2 ||
      header.length < 2 ||
      (isStrict &&
        !rows
          .slice(1, 3)
          .flat()
          .some((cell) => figureOfCell(cell)))
    )
      continue;
    // Columns of years are a financial statement's, which is often quoted without its note on scale.
    const isStatement = rows
      .slice(0, 3)
      .some((row) => row.slice(1).filter((cell) => /^\W*(?:FY ?)?20\d\d\W*$/.test(cell)).length > 1);
    const isData = (isStrict || ruledAfter === 1) && !isStatement;
    return {
      grid: {
        rows,
        origin: isData ? 'data' : 'table',
        isTypeset: isStrict || ruledAfter === 1,
        headerRows: isData ? 1 : undefined,
      },
      next,
    };
  }
  return undefined;
}

/** The last few lines before a table. A title may stand a blank line above it. */
function captionOf(prose: readonly string[]): string[] {
  const filled = prose.slice(-4).filter((line) => line.trim());
  return filled.slice(filled.every((line) => line.length <= LONGEST_TITLE) ? -3 : -1);
}

/** A note such as "All figures in EUR thousands" under a table, unless it is the caption of the next one. */
function footnoteAt(lines: readonly string[], from: number): string {
  const [note = '', next = ''] = lines.slice(from, from + 4).filter((line) => line.trim());
  const isNote = note.length <= LONGEST_TITLE && /^\W*(?:notes?|all|figures|amounts|values|units?|in)\b/i.test(note);
  return isNote && !/[|\t]|\d.*\d {2}/.test(next) ? note : '';
}

/** Reads text as the tables and the prose that it is made of. */
export function readText(evidence: Evidence, text: string, setting: Setting, source: string): void {
  const lines = text.split(/\r?\n/);
  let prose: string[] = [];
  const flush = (): void => {
    if (prose.length > 0) readProse(evidence, prose.join('\n'), setting, { source, origin: 'prose' });
    prose = [];
  };
  for (let index = 0; index < lines.length; ) {
    const table = index + 1 < lines.length ? tableAt(lines, index) : undefined;
    if (!table) {
      prose.push(lines[index++] ?? '');
      continue;
    }
    const caption = captionOf(prose);
    const above = notationOf(caption.join(' '));
    const below = notationOf(footnoteAt(lines, table.next));
    const [scale, currency] = [above.scale ?? below.scale, above.currency ?? below.currency];
    const titles = caption
      .filter((line) => line.length <= LONGEST_TITLE)
      .map((line) => settingOfName(evidence, line.replace(/\([^)]*(?:thousand|illion)[^)]*\)/i, '')));
    flush();
    readGrid(
      evidence,
      table.grid,
      nest(setting, { ...titles.reduce(nest, NO_SETTING), scale, currency, unit: undefined }),
      source,
    );
    index = table.next;
  }
  flush();
}
