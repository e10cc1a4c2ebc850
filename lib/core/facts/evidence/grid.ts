import type { Figure } from '../text/figures';
import { splitPeriod } from '../text/times';
import { figureOfCell, isBlank } from './cells';
import { type Evidence, type Fact, isEntityField, type Setting } from './fact';
import { readProse } from './prose';
import { nest, notationOf, PER_SHARE, settingOfKey, settingOfName } from './setting';

export interface Grid {
  readonly rows: readonly (readonly string[])[];
  readonly origin: Extract<Fact['origin'], 'data' | 'table'>;
  /** Laid out by a program, and not lifted from a page. */
  readonly isTypeset: boolean;
  /** Set where the format says how many rows are the header. */
  readonly headerRows?: number;
}

const YEAR = /^\W*(?:19|20)\d\d\W*(?:\(\w\))?$/;
const PERIOD_COLUMN = /\b(?:year|fy|period|date)\b/i;
const ID_COLUMN = /(?:^|[ _])(?:id|code|zip|phone|rank|no\.?|#)$/i;

function isHeaderRow(cells: readonly string[]): boolean {
  return cells
    .slice(1)
    .every((cell) => YEAR.test(cell) || /^\W*000\W*s?$/.test(cell) || /^[<>≤≥]/.test(cell) || !figureOfCell(cell));
}

/** A header over several columns is written once, in the first or the middle of them. */
function spread(cells: readonly string[], width: number): string[] {
  const filled = cells.flatMap((cell, column) => (column > 0 && !isBlank(cell.replace(/[%$€£]/, 'x')) ? column : []));
  const span = (width - 1) / filled.length;
  const isEven = Number.isInteger(span) && filled.every((column, n) => Math.floor((column - 1) / span) === n);
  return Array.from({ length: width }, (_, column) => {
    if (column === 0) return cells[0] ?? '';
    return cells[isEven ? (filled[Math.floor((column - 1) / span)] ?? column) : column] ?? '';
  });
}

interface Column extends Setting {
  readonly title: string;
}

function columnsOf(evidence: Evidence, header: Grid['rows'], width: number): Column[] {
  const stacked = header.map((cells, row) =>
    row < header.length - 1 || scaleOnly(cells) ? spread(cells, width) : cells,
  );
  const corner = header.at(-1)?.[0] ?? '';
  const listsEntities = corner.length < 30 && isEntityField(corner);
  return Array.from({ length: width }, (_, column) => {
    const names = stacked.map((cells) => cells[column] ?? '').filter((name) => !isBlank(name.replace(/[%$€£]/, 'x')));
    const title = names.join(' ');
    const setting = names
      .map((name) => settingOfKey(evidence, name, listsEntities ? 'metric' : undefined))
      .reduce(nest, { labels: [] });
    const { period } = splitPeriod(title);
    if (period) evidence.periods.push(period);
    return { ...setting, period: period ?? setting.period, title };
  });
}

function scaleOnly(cells: readonly string[]): boolean {
  return cells.slice(1).every((cell) => isBlank(cell) || notationOf(cell).scale !== undefined);
}

/** Reads a table: stacked headers, notes on scale and currency, section rows, and a header that starts again. */
export function readGrid(
  evidence: Evidence,
  { rows, origin, isTypeset, headerRows }: Grid,
  outer: Setting,
  source: string,
): void {
  const width = rows.reduce((widest, cells) => Math.max(widest, cells.length), 0);
  const isSection = (cells: readonly string[]): boolean => !isBlank(cells[0] ?? '') && cells.slice(1).every(isBlank);
  const firstData = rows.findIndex((cells) => !isHeaderRow(cells));
  let headerEnd = headerRows ?? (firstData < 0 ? 1 : firstData);
  while (
    headerRows === undefined &&
    headerEnd > 1 &&
    isSection(rows[headerEnd - 1] ?? []) &&
    !notationOf(rows[headerEnd - 1]?.[0] ?? '').scale
  )
    headerEnd--;

  let columns = columnsOf(evidence, rows.slice(0, headerEnd), width);
  const declared = notationOf(rows.slice(0, headerEnd).flat().join(' | '));
  // A table often has its currency sign on the first row and the total only.
  const signs = new Set(
    rows.slice(headerEnd).flatMap((cells) => cells.slice(1).flatMap((cell) => /[$€£¥]/.exec(cell)?.[0] ?? [])),
  );
  const [sign] = signs.size === 1 && origin === 'table' ? signs : [];
  const table = nest(outer, {
    labels: [],
    period: splitPeriod(columns[0]?.title ?? '').period,
    scale: origin === 'table' ? declared.scale : columns[0]?.scale,
    currency: (origin === 'table' ? declared.currency : columns[0]?.currency) ?? (sign && notationOf(sign).currency),
  });
  // "Year ended 30 June" in the corner, or "2019" over the titles, is no period of the other columns if they have their own.
  const base = columns.slice(1).some((column) => column.period) ? { ...table, period: outer.period } : table;
  evidence.sizes.add(rows.length - headerEnd);

  let section = base;
  for (const [index, cells] of rows.entries()) {
    if (index < headerEnd) continue;
    if (isSection(cells) && width > 1 && !figureOfCell(cells[0] ?? '')) {
      section = nest(base, settingOfName(evidence, cells[0] ?? ''));
    } else if (
      origin === 'table' &&
      isHeaderRow(cells) &&
      cells.slice(1).filter((cell) => splitPeriod(cell).period).length > 1
    ) {
      columns = columnsOf(evidence, [cells], width);
    } else {
      readRow(evidence, cells, { columns, section, origin, isTypeset, source, row: index - headerEnd + 1 });
      if (/^total\b/i.test(cells[0] ?? '')) section = base;
    }
  }
}

interface RowPlace {
  readonly columns: readonly Column[];
  readonly section: Setting;
  readonly origin: Grid['origin'];
  readonly isTypeset: boolean;
  readonly source: string;
  readonly row: number;
}

function readRow(
  evidence: Evidence,
  cells: readonly string[],
  { columns, section, origin, isTypeset, source, row }: RowPlace,
): void {
  const figures = cells.map((cell, column): Figure | undefined => {
    const title = columns[column]?.title ?? '';
    const isPeriod = YEAR.test(cell) && (column === 0 || (PERIOD_COLUMN.test(title) && !columns[column]?.period));
    return isPeriod || (column === 0 && origin === 'table' && !/\d[.,]\d|[$€£%]/.test(cell))
      ? undefined
      : figureOfCell(cell);
  });
  const isTitle = (cell: string, column: number): boolean =>
    !figures[column] && !isBlank(cell) && (column === 0 || origin === 'data' || !/\d/.test(cell));
  const titles = cells.flatMap((cell, column) =>
    isTitle(cell, column)
      ? settingOfName(evidence, cell, columns[column]?.period ? undefined : columns[column]?.title)
      : [],
  );
  const setting = titles.reduce(nest, section);
  const name = cells.find(isTitle)?.trim().slice(0, 60);
  const line = origin === 'table' ? { title: name ?? '', section: section.labels.at(-1)?.text ?? '' } : undefined;
  const isPerShare = PER_SHARE.test(cells[0] ?? '');

  for (const [index, cell] of cells.entries()) {
    const column = columns[index] ?? { labels: [], title: '' };
    const figure = figures[index];
    const place = `${source} → row ${row}${name ? ` (${name})` : ''}, ${column.title.slice(0, 60) || `column ${index + 1}`}`;
    const here = index === 0 && !figure ? section : nest(setting, column);
    // With a year on the row and another on the column, it is not clear which the cell is of.
    const period =
      setting.period !== section.period && setting.period?.year && column.period?.year ? undefined : here.period;
    if (figure) {
      const notation = isPerShare || PER_SHARE.test(column.title) ? { ...here, scale: 1 } : here;
      const kind = ID_COLUMN.test(column.title) ? 'name' : origin;
      const hasOwnScale = (figure.scale ?? (isTypeset ? here.scale : undefined)) !== undefined;
      evidence.add(figure, notation, {
        labels: here.labels,
        period,
        source: place,
        origin: kind,
        hasOwnScale,
        series: `${source} ${index}`,
        line,
      });
    } else if (/\d/.test(cell)) {
      readProse(
        evidence,
        cell,
        { ...here, labels: here.labels.filter((label) => !cell.includes(label.text)) },
        { source: place, origin: 'prose', isField: true },
      );
    }
  }
}
