import { InputError } from '../errors';
import type { Row, RowLayout } from '../files/rows';
import { misspellingOf, snakeCase } from '../validation/suggest';
import { isObject, type JsonObject, MAX_NESTING, nestsTooDeeply, parseJson } from '../values';
import { expectedShape } from './case';

const SYNONYMS = new Map([
  ['case_id', 'id'],
  ['question', 'input'],
  ['prompt', 'input'],
  ['tag', 'tags'],
  ['description', 'notes'],
  ['note', 'notes'],
  ['comment', 'notes'],
  ['comments', 'notes'],
]);

export const EXPECTED_KEYS = Object.keys(expectedShape);
const INPUT_KEYS = ['input', 'turns', 'messages'];
const TEXT_KEYS = ['id', 'input', 'turns', 'output', 'role', 'tags', 'equals', 'contains', 'not_contains', 'regex'];
const FREE_FORM_KEYS = ['tools', 'tool_calls', 'json_schema', 'metadata', 'messages'];
const TEXT_LIST_CELLS = ['contains', 'not_contains', 'regex'];
const JSON_CELLS = [...FREE_FORM_KEYS, 'expected', 'turns', 'usage', 'versions'];

// Rows repeat their keys, and a large file spends much of its reading time here otherwise.
const knownSpellings = new Map<string, string>();

/** Our spelling of a key or column name. */
function canonicalKey(typed: string): string {
  let key = knownSpellings.get(typed);
  if (key === undefined) {
    key = /^\s*metadata\./i.test(typed) ? typed.trim().replace(/^\w+/, 'metadata') : snakeCase(typed);
    const unprefixed = key.replace(/^expected[._]/, '');
    if (EXPECTED_KEYS.includes(unprefixed) || key.startsWith('expected.')) key = unprefixed;
    if (knownSpellings.size < 1000) knownSpellings.set(typed, key);
  }
  return key;
}

function fieldName(typed: string): string {
  const key = canonicalKey(typed);
  return SYNONYMS.get(key) ?? key;
}

export const caseLayout: RowLayout = {
  isHeader: (cells) => cells.some((cell) => INPUT_KEYS.includes(fieldName(cell))),
  explainMissingHeader(cells) {
    const misspelt = cells.find((cell) => misspellingOf(cell, INPUT_KEYS));
    return misspelt
      ? `unknown column "${misspelt}". Did you mean "${misspellingOf(misspelt, INPUT_KEYS)}"?`
      : 'no header row names an "input" column. Start with a row such as: id,input,contains';
  },
  isText(typedKeys) {
    const keys = typedKeys.map(fieldName);
    const isFreeForm = keys.some((key) => FREE_FORM_KEYS.includes(key)) || keys.slice(0, -1).includes('equals');
    return !isFreeForm && TEXT_KEYS.includes(keys.at(-1) ?? '');
  },
};

function textsInCell(cell: string): unknown[] {
  const list = cell.startsWith('["') ? parseJson(cell) : undefined;
  return Array.isArray(list) ? list : [cell];
}

function readCells(key: string, cells: readonly string[], place: string): unknown {
  const filled = cells.filter((cell) => cell.trim());
  const [cell] = filled;
  if (cell === undefined) return key === 'output' ? '' : undefined;
  if (TEXT_LIST_CELLS.includes(key)) return filled.flatMap(textsInCell);
  if (key === 'facts') return filled.flatMap((fact) => (/^\s*[[{]/.test(fact) ? jsonOfCell(key, fact, place) : fact));
  if (key === 'tags') return filled.flatMap(textsInCell).flatMap(splitTags);
  if (filled.length > 1) throw new InputError(`${place}: several columns are named "${key}". Keep one.`);
  if (!JSON_CELLS.includes(key)) return cell;
  if (key === 'tools' && !/^[[{]/.test(cell)) return splitTags(cell);
  return key === 'expected' ? (parseJson(cell) ?? cell) : jsonOfCell(key, cell, place);
}

function jsonOfCell(key: string, cell: string, place: string): unknown {
  const value = parseJson(cell);
  if (value !== undefined) return value ?? cell;
  throw new InputError(`${place}: the "${key}" cell is not valid JSON. Check its brackets and quotes.`);
}

function splitTags(tags: unknown): unknown[] {
  if (typeof tags !== 'string') return [tags];
  return tags.split(/[,;|\n]/).flatMap((tag) => tag.trim() || []);
}

function respellExpected(expected: unknown, place: string): JsonObject {
  if (!isObject(expected)) {
    const fix = 'Say how to compare: put the value under "equals" or "contains".';
    throw new InputError(`${place}: "expected" is a bare value. ${fix}`);
  }
  const checks: JsonObject = {};
  for (const [key, value] of Object.entries(expected)) if (value !== null) put(checks, canonicalKey(key), value, place);
  return checks;
}

function put(fields: JsonObject, key: string, value: unknown, place: string): void {
  if (!Object.hasOwn(fields, key)) fields[key] = value;
  else if (TEXT_LIST_CELLS.includes(key) || key === 'notes') fields[key] = [fields[key], value].flat();
  else throw new InputError(`${place}: "${key}" is given twice, under different spellings. Keep one.`);
}

/**
 * Puts a row into our spelling, whatever its file format: letter case and synonyms are evened out, blanks are
 * dropped, and checks that stand at the top level, as CSV columns do, move into `expected`.
 */
export function respell({ value, place, fromCells }: Row): JsonObject {
  if (!isObject(value))
    throw new InputError(`${place}: not an object. Write a row such as {"id": "q1", "input": "..."}.`);
  const fields: JsonObject = {};
  let checks: JsonObject | undefined;
  let metadata: JsonObject | undefined;
  const typedKeys = Object.keys(value);
  for (const typed of typedKeys) {
    let key = canonicalKey(typed);
    const synonym = SYNONYMS.get(key);
    if (synonym === 'notes' || (synonym && !typedKeys.some((other) => canonicalKey(other) === synonym))) key = synonym;
    const item = fromCells ? readCells(key, value[typed] as string[], place) : value[typed];
    if (item == null || (item === '' && key !== 'output' && key !== 'equals')) continue;
    if (key === 'expected' || EXPECTED_KEYS.includes(key)) {
      checks ??= {};
      const given = key === 'expected' ? respellExpected(item, place) : { [key]: item };
      for (const check in given) put(checks, check, given[check], place);
    } else if (key.startsWith('metadata.')) metadata = { ...metadata, [key.slice('metadata.'.length)]: item };
    else put(fields, key, key === 'tags' && typeof item === 'string' ? splitTags(item) : item, place);
  }
  if (checks) fields.expected = checks;
  if (metadata) fields.metadata = { ...(fields.metadata as JsonObject), ...metadata };
  if (nestsTooDeeply(fields)) throw new InputError(`${place}: nested deeper than the limit of ${MAX_NESTING} levels.`);
  return fields;
}
