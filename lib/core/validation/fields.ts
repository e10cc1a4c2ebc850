import * as z from 'zod';
import { isObject } from '../values';
import { suggestion } from './suggest';

/** An object that refuses unknown keys, and suggests the right one. */
export function strictObject<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> {
  const explain = (key: string): string => `unknown key "${key}". ${suggestion(key, Object.keys(shape))}`;
  return z.strictObject(shape, {
    error: (issue) => (issue.code === 'unrecognized_keys' ? issue.keys.map(explain).join(' Also ') : undefined),
  });
}

/** Also takes a number written as text, which is what a CSV cell or `${VARIABLE}` yields. */
export function numeric<Schema extends z.ZodType>(schema: Schema): z.ZodType<z.output<Schema>> {
  return z.preprocess(
    (value) => (typeof value === 'string' && /^\s*-?\d+(\.\d+)?(e[-+]?\d+)?\s*$/i.test(value) ? Number(value) : value),
    schema,
  );
}

export function lowerCased(value: unknown): unknown {
  return typeof value === 'string' ? value.trim().toLowerCase() : value;
}

/** For a union that is told apart by its `type`, which may be in any letter case. */
export function withLowerCasedType(value: unknown): unknown {
  return isObject(value) ? { ...value, type: lowerCased(value.type) } : value;
}

export function choice<const Options extends readonly [string, ...string[]]>(
  options: Options,
): z.ZodType<Options[number]> {
  return z.preprocess(lowerCased, z.enum(options));
}

/** A list, or one item that stands for a list of one. */
export function listOf<Item extends z.ZodType>(item: Item, minimum: number = 0): z.ZodType<z.output<Item>[]> {
  return z
    .preprocess((value) => (value === undefined || Array.isArray(value) ? value : [value]), z.array(item).min(minimum))
    .meta({ oneOrMany: true });
}

const TRUTH_WORDS = new Map<string, boolean>([
  ...['true', 'yes', 'y', 'on', 'x', '1'].map((word) => [word, true] as const),
  ...['false', 'no', 'n', 'off', '0'].map((word) => [word, false] as const),
]);

export const flag: z.ZodType<boolean> = z.preprocess(
  (value) => (typeof value === 'object' ? value : (TRUTH_WORDS.get(String(value).trim().toLowerCase()) ?? value)),
  z.boolean(),
);

export function scalarAsText(value: unknown): unknown {
  return typeof value === 'number' || typeof value === 'boolean' ? String(value) : value;
}

export const text: z.ZodType<string> = z.preprocess(scalarAsText, z.string().regex(/\S/, 'is empty.'));
export const textMap: z.ZodType<Record<string, string>> = z.record(z.string(), z.preprocess(scalarAsText, z.string()));
export const jsonObject: z.ZodType<Record<string, unknown>> = z.record(z.string(), z.unknown());

const SHARE_HINT = 'must be a share from 0 to 1. Write 90% as 0.9.';
export const share: z.ZodType<number> = numeric(z.number(SHARE_HINT).min(0, SHARE_HINT).max(1, SHARE_HINT));

export function wholeNumber(minimum: number, maximum: number): z.ZodType<number> {
  const hint = `must be a whole number from ${minimum} to ${maximum}.`;
  return numeric(z.int(hint).min(minimum, hint).max(maximum, hint));
}

export function patterned(pattern: RegExp, hint: string): z.ZodType<string> {
  return z.preprocess(scalarAsText, z.string().regex(pattern, hint));
}
