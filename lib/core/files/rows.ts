import { InputError, messageOf } from '../errors';
import { isObject, parseJson } from '../values';
import { MEBIBYTE, readText, readTextChunks, splitLines } from './text';

export interface Row {
  /** Such as `golden.jsonl:17`. */
  readonly place: string;
  readonly value: unknown;
  /** True when every value is a cell's text, so lists and objects in it are still to be parsed. */
  readonly fromCells?: boolean;
}

/** What the readers need to know about the rows that they look for. */
export interface RowLayout {
  isHeader(cells: readonly string[]): boolean;
  /** Why no line was taken for the header, given the first line with several cells. */
  explainMissingHeader(cells: readonly string[]): string;
  isText(keys: readonly string[]): boolean;
}

export const MAX_ROW_LENGTH = 32 * MEBIBYTE;
const USE_JSONL = 'Save it as JSONL, which is streamed.';

async function* readJsonLines(file: string): AsyncGenerator<Row[]> {
  let lineNumber = 0;
  const refuseLongLine = (line: string): void => {
    if (line.length <= MAX_ROW_LENGTH) return;
    throw new InputError(
      `${file}:${lineNumber + 1}: the line is longer than the limit of 32 MiB. Write one row a line.`,
    );
  };
  for await (const lines of splitLines(readTextChunks(file), refuseLongLine)) {
    const rows: Row[] = [];
    for (const line of lines) {
      const place = `${file}:${++lineNumber}`;
      // Joining two files leaves the second one's byte-order mark at the start of a line; trim() drops it.
      const json = line.trim();
      if (json)
        rows.push({ place, value: parseOrExplain(json, place, 'Write each row as one JSON object on one line.') });
    }
    yield rows;
  }
}

function parseOrExplain(json: string, place: string, fix: string): unknown {
  try {
    return JSON.parse(json);
  } catch (cause) {
    throw new InputError(`${place}: not valid JSON: ${messageOf(cause).replace(/\s+/g, ' ')}. ${fix}`, { cause });
  }
}

/** A document holds a list of rows, a list under `cases`, or one row. */
function rowsOfDocument(document: unknown, file: string): { path: string[]; items: unknown[] } {
  if (!isObject(document) || !('cases' in document)) return { path: [], items: [document ?? []].flat() };
  const stray = Object.keys(document).find((key) => !['cases', 'name', 'description', '$schema'].includes(key));
  if (stray) throw new InputError(`${file}: unknown key "${stray}" beside "cases". Move it into each case.`);
  return { path: ['cases'], items: [document.cases ?? []].flat() };
}

async function* readJson(file: string): AsyncGenerator<Row[]> {
  const text = (await readText(file, { mebibytes: 256, fix: USE_JSONL })).trim();
  const [first = '', second] = text.split('\n', 2);
  if (!text || (second !== undefined && isObject(parseJson(first)))) return yield* readJsonLines(file);
  const { items } = rowsOfDocument(parseOrExplain(text, file, 'Comments, trailing commas and NaN are not JSON.'), file);
  yield items.map((value, index) => ({ place: `${file}, item ${index + 1}`, value }));
}

async function* readYaml(file: string, layout: RowLayout): AsyncGenerator<Row[]> {
  const { parseYaml } = await import('./yaml');
  const yaml = parseYaml(await readText(file, { mebibytes: 32, fix: USE_JSONL }), file, layout.isText);
  const { path, items } = rowsOfDocument(yaml.value, file);
  yield items.map((value, index) => ({ place: `${file}:${yaml.locate([...path, index]).line}`, value }));
}

/** Streams the rows of a JSONL, JSON, YAML or CSV file, in groups. */
export async function* readRows(file: string, layout: RowLayout): AsyncGenerator<Row[]> {
  const extension = /\.(\w+)(?:\.gz)?$/i.exec(file)?.[1]?.toLowerCase() ?? '';
  if (['jsonl', 'ndjson', ''].includes(extension)) yield* readJsonLines(file);
  else if (extension === 'json') yield* readJson(file);
  else if (['yaml', 'yml'].includes(extension)) yield* readYaml(file, layout);
  else if (['csv', 'tsv', 'txt'].includes(extension)) yield* (await import('./csv')).readCsv(file, layout);
  else throw new InputError(`${file}: ".${extension}" files cannot be read. Save it as .jsonl, .json, .yaml or .csv.`);
}
