import { pipeline, Readable } from 'node:stream';
import { CsvError, type Info, parse } from 'csv-parse';
import { InputError } from '../errors';
import { MAX_ROW_LENGTH, type Row, type RowLayout } from './rows';
import { readTextChunks } from './text';

const DELIMITERS = [',', ';', '\t', '|'];
const LINE_ENDS = ['\r\n', '\n', '\r'];
const LINES_BEFORE_HEADER = 50;
const ROWS_PER_GROUP = 500;

/** Finds the header, which titles may precede. The separator is the one that splits it into known columns. */
function findHeader(
  start: string,
  file: string,
  layout: RowLayout,
): { offset: number; line: number; delimiter: string } {
  let widest: string[] = [];
  for (const [index, match] of [...start.matchAll(/[^\r\n]*(?:\r\n|\r|\n|$)/g)]
    .slice(0, LINES_BEFORE_HEADER)
    .entries()) {
    const splits = DELIMITERS.map((delimiter) => ({
      delimiter,
      cells: match[0].split(delimiter).map((cell) => cell.trim().replace(/^"|"$/g, '')),
    })).sort((a, b) => b.cells.length - a.cells.length);
    const header = splits.find(({ cells }) => layout.isHeader(cells));
    if (header) return { offset: match.index, line: index + 1, delimiter: header.delimiter };
    if (widest.length < 2) widest = splits[0]?.cells.filter(Boolean) ?? [];
  }
  throw new InputError(`${file}: ${layout.explainMissingHeader(widest)}`);
}

function toRow(header: readonly string[], cells: readonly string[], place: string): Row {
  const value: Record<string, string[]> = Object.create(null);
  for (const [index, name] of header.entries()) {
    if (name) value[name] = [...(value[name] ?? []), cells[index] ?? ''];
  }
  // Data frames export their row numbers in an unnamed first column.
  const isRowNumber = (cell: string, index: number): boolean => index === 0 && /^\d+$/.test(cell);
  const stray = cells.findIndex((cell, index) => cell.trim() && !header[index] && !isRowNumber(cell, index));
  if (stray >= 0) {
    const fix = 'Put quotes around a cell that holds the separator, or name the column.';
    throw new InputError(`${place}: cell ${stray + 1} is under no column name. ${fix}`);
  }
  return { place, value, fromCells: true };
}

/** Streams a CSV file. Each row maps a column's name to its cells, since a name may head several columns. */
export async function* readCsv(file: string, layout: RowLayout): AsyncGenerator<Row[]> {
  const chunks = readTextChunks(file);
  const start: string = (await chunks.next()).value ?? '';
  if (!start.trim()) return;
  const { offset, line, delimiter } = findHeader(start, file, layout);
  const text = async function* (): AsyncGenerator<string> {
    yield start.slice(offset);
    yield* chunks;
  };
  const parser = parse({
    delimiter,
    record_delimiter: LINE_ENDS,
    info: true,
    trim: true,
    relax_column_count: true,
    relax_quotes: true,
    max_record_size: MAX_ROW_LENGTH,
  });

  let header: string[] | undefined;
  let rows: Row[] = [];
  let nextLine = line;
  try {
    const records: AsyncIterable<{ record: string[]; info: Info }> = pipeline(Readable.from(text()), parser, () => {});
    for await (const { record, info } of records) {
      const place = `${file}:${nextLine}`;
      nextLine = line + info.lines;
      header ??= record;
      const isHeaderAgain = record.every((cell, index) => cell === header?.[index]);
      if (!isHeaderAgain && record.some((cell) => cell.trim())) rows.push(toRow(header, record, place));
      if (rows.length < ROWS_PER_GROUP) continue;
      yield rows;
      rows = [];
    }
  } catch (cause) {
    if (!(cause instanceof CsvError)) throw cause;
    const fix = 'Close each quoted cell, and write a quote inside one as "".';
    throw new InputError(`${file}, from line ${nextLine}: not valid CSV: ${cause.message.split(':')[0]}. ${fix}`, {
      cause,
    });
  }
  yield rows;
}
