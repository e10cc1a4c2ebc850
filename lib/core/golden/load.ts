import * as z from 'zod';
import { InputError, Problems } from '../errors';
import { type Row, readRows } from '../files/rows';
import { suggestion } from '../validation/suggest';
import { shortHash } from '../values';
import { buildCase, placeOfCase, unknownKeyError, validateRow } from './build';
import { caseShape, type GoldenCase } from './case';
import { caseLayout, respell } from './spelling';

export interface GoldenSet {
  readonly cases: readonly GoldenCase[];
  /** Changes when a case does, and not when rows are reordered. */
  readonly hash: string;
}

/** Says what would stop a case from being run or scored, if anything. */
export type CaseCheck = (goldenCase: GoldenCase) => string | undefined | Promise<string | undefined>;

const caseSchema = z.object(caseShape);
const CASE_KEYS = Object.keys(caseShape);

function readCase(row: Row): GoldenCase {
  const spelt = respell(row);
  const unknown = Object.keys(spelt).find((key) => !CASE_KEYS.includes(key));
  if (unknown !== undefined) throw unknownKeyError(placeOfCase(row.place, spelt.id), unknown, CASE_KEYS);
  const fields = validateRow(caseSchema, spelt, row.place);
  if (fields.turns && fields.input) {
    throw new InputError(`${placeOfCase(row.place, fields.id)}: it has both "input" and "turns". Keep one.`);
  }
  return buildCase(fields, fields.input ? [{ input: fields.input }] : (fields.turns ?? []), row.place);
}

/** Reads and checks every case of the files, before anything is spent on them. */
export async function loadGoldenSet(files: readonly string[], check?: CaseCheck): Promise<GoldenSet> {
  const cases: GoldenCase[] = [];
  const places = new Map<string, string>();
  const problems = new Problems();

  const admit = async (row: Row): Promise<void> => {
    const goldenCase = readCase(row);
    const first = places.get(goldenCase.id);
    places.set(goldenCase.id, first ?? row.place);
    const problem = first
      ? `duplicate id; ${first} has it too. Give each case its own id, or remove the repeat.`
      : await check?.(goldenCase);
    if (problem) throw new InputError(`${placeOfCase(row.place, goldenCase.id)}: ${problem}`);
    cases.push(goldenCase);
  };

  for (const file of files) {
    let rowCount = 0;
    for await (const rows of readRows(file, caseLayout)) {
      rowCount += rows.length;
      for (const row of rows) await admit(row).catch((error: Error) => problems.add(error.message));
    }
    if (rowCount === 0)
      problems.add(`${file}: the golden set is empty. Add a case such as {"id": "q1", "input": "..."}.`);
  }
  problems.throwIfAny();

  const lines = cases.map((goldenCase) => JSON.stringify(goldenCase)).sort();
  return { cases, hash: shortHash(lines.join('\n')) };
}

export interface Selection {
  /** Keeps the cases that have any of these tags. */
  readonly tags?: readonly string[];
  readonly ids?: readonly string[];
}

export function selectCases(cases: readonly GoldenCase[], { tags, ids }: Selection): GoldenCase[] {
  const wanted = tags?.map((tag) => tag.toLowerCase());
  return cases.filter(
    (goldenCase) =>
      (!ids || ids.includes(goldenCase.id)) && (!wanted || wanted.some((tag) => goldenCase.tags?.includes(tag))),
  );
}

/** Refuses a selection that is empty, or that names a tag or id which no case has. */
export function checkSelection(cases: readonly GoldenCase[], selection: Selection): void {
  const knownTags = [...new Set(cases.flatMap((goldenCase) => goldenCase.tags ?? []))];
  const tag = selection.tags?.find((wanted) => !knownTags.includes(wanted.toLowerCase()));
  if (tag !== undefined) {
    const advice = knownTags.length > 0 ? suggestion(tag, knownTags) : 'The cases have no tags.';
    throw new InputError(`No case has the tag "${tag}". ${advice}`);
  }
  const id = selection.ids?.find((wanted) => !cases.some((goldenCase) => goldenCase.id === wanted));
  if (id !== undefined) throw new InputError(`No case has the id "${id}". Check it against the golden set.`);
  if (selectCases(cases, selection).length === 0) throw new InputError('The selection holds no case. Widen it.');
}
