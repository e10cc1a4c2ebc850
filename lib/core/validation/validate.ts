import type * as z from 'zod';
import { clip, isObject, type JsonObject } from '../values';
import { suggestion } from './suggest';

export type Path = readonly PropertyKey[];

export interface Flaw {
  /** Where to look: the value at fault, or the unknown key. */
  readonly path: Path;
  readonly value: unknown;
  readonly message: string;
}

export type Validated<T> = { readonly value: T; readonly flaws?: undefined } | { readonly flaws: Flaw[] };

const TYPE_WORDS: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'a map of keys and values',
  record: 'a map of keys and values',
};

// A credential in the wrong place must not reach a CI log, so long values are described and not quoted.
function describeValue(value: unknown): string {
  if (value === null) return 'empty';
  if (Array.isArray(value)) return 'a list';
  if (isObject(value)) return 'a map';
  return String(value).length > 12 ? 'text' : JSON.stringify(value);
}

function wrongChoice(value: unknown, options: readonly unknown[]): string {
  const known = options.map(String);
  if (value === undefined) return `is missing. Use one of: ${known.join(', ')}.`;
  return `cannot be "${clip(String(value), 40)}". ${suggestion(String(value), known)}`;
}

function explain(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case 'invalid_type': {
      const wanted = TYPE_WORDS[issue.expected] ?? issue.expected;
      if (issue.input === undefined) return `is missing. Add it, as ${wanted}.`;
      return `is ${describeValue(issue.input)}, but must be ${wanted}.`;
    }
    case 'invalid_value':
      return wrongChoice(issue.input, issue.values);
    case 'invalid_union':
      if (!issue.discriminator) return 'has none of the accepted forms.';
      return wrongChoice((issue.input as JsonObject)[issue.discriminator], (issue.options as unknown[]) ?? []);
    case 'too_small':
      if (issue.origin === 'array') return 'is an empty list. Add an item.';
      return `must be ${issue.inclusive ? 'at least' : 'more than'} ${issue.minimum}.`;
    case 'too_big':
      return `must be at most ${issue.maximum}${issue.origin === 'string' ? ' characters' : ''}.`;
    case 'invalid_key':
      return issue.issues[0]?.message;
    default:
      return undefined;
  }
}

export function formatPath(path: Path): string {
  return path
    .map((step) => (typeof step === 'number' ? `[${step}]` : `.${String(step)}`))
    .join('')
    .replace(/^\./, '');
}

function toFlaw(issue: z.core.$ZodIssue): Flaw {
  const place = formatPath(issue.path);
  if (issue.code !== 'unrecognized_keys') {
    return { path: issue.path, value: issue.input, message: `${place} ${issue.message}`.trim() };
  }
  const message = place ? `in ${place}, ${issue.message}` : issue.message;
  return { path: [...issue.path, ...issue.keys.slice(0, 1)], value: undefined, message };
}

/** Checks a value against a schema, and explains each flaw in the user's terms. */
export function validate<Schema extends z.ZodType>(schema: Schema, input: unknown): Validated<z.output<Schema>> {
  const parsed = schema.safeParse(input, { error: explain, reportInput: true });
  if (parsed.success) return { value: parsed.data };
  // A misspelt key also leaves the right one missing; the misspelling is the useful half.
  const { issues } = parsed.error;
  const unknownKeys = issues.filter((issue) => issue.code === 'unrecognized_keys');
  const isSuggested = (issue: z.core.$ZodIssue): boolean =>
    issue.input === undefined &&
    unknownKeys.some((other) => other.message.includes(`mean "${String(issue.path.at(-1))}"`));
  return { flaws: issues.filter((issue) => issue.code === 'unrecognized_keys' || !isSuggested(issue)).map(toFlaw) };
}
