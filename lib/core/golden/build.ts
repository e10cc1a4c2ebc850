import type * as z from 'zod';
import { InputError } from '../errors';
import { suggestion } from '../validation/suggest';
import { validate } from '../validation/validate';
import { clip, type JsonObject, shortHash } from '../values';
import type { CaseFields, GoldenCase, Turn } from './case';
import { EXPECTED_KEYS } from './spelling';

export function placeOfCase(place: string, id: unknown): string {
  return typeof id === 'string' ? `${place} (case "${clip(id, 60)}")` : place;
}

export function unknownKeyError(place: string, key: string, known: readonly string[]): InputError {
  const advice = suggestion(key, [...known, ...EXPECTED_KEYS]);
  const ownData = advice.startsWith('Did') ? '' : ` For data of your own, name it "metadata.${key}".`;
  return new InputError(`${place}: unknown key "${key}". ${advice}${ownData}`);
}

export function validateRow<Schema extends z.ZodType>(
  schema: Schema,
  row: JsonObject,
  place: string,
): z.output<Schema> {
  const checked = validate(schema, row);
  if (!checked.flaws) return checked.value;
  throw new InputError(checked.flaws.map((flaw) => `${placeOfCase(place, row.id)}: ${flaw.message}`).join('\n'));
}

const MAX_ID_LENGTH = 200;

/** Makes a case of validated fields. Without an id it takes one from its input, so reordering rows changes nothing. */
export function buildCase(fields: CaseFields, turns: readonly Turn[], place: string): GoldenCase {
  const refuse = (problem: string): InputError => new InputError(`${placeOfCase(place, fields.id)}: ${problem}`);
  const last = turns.at(-1);
  if (!last) throw refuse('input is missing. Give the question as "input", or a conversation as "turns".');
  if (last.expected && fields.expected) throw refuse('the case and its last turn both have "expected". Keep one.');
  if (fields.id && fields.id.length > MAX_ID_LENGTH) throw refuse(`id must be at most ${MAX_ID_LENGTH} characters.`);
  return {
    id: fields.id?.trim() ?? `case-${shortHash(JSON.stringify([fields.role, ...turns.map((turn) => turn.input)]))}`,
    input: last.input,
    earlier_turns: turns.length > 1 ? turns.slice(0, -1) : undefined,
    expected: last.expected ?? fields.expected,
    tags: fields.tags?.map((tag) => tag.trim().toLowerCase()),
    role: fields.role?.trim(),
    must_pass: fields.must_pass || undefined,
    metadata: fields.metadata,
  };
}
