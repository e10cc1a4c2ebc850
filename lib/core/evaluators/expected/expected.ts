import { messageOf } from '../../errors';
import { type Expected, type GoldenCase, turnsOf } from '../../golden/case';
import type { ToolCall } from '../../transcript/transcript';
import { asText, clip, type JsonObject, parseJson } from '../../values';
import { plural } from '../../wording';
import { answerOfTurn, type Evaluator, type Judgement, type Sample } from '../evaluator';
import { findWhole } from './contains';
import { BoundedRegex } from './regex';
import { sameJson, toolMismatches } from './tools';

/** One check: it returns how the answer falls short, and throws if it cannot tell. */
type Check = (answer: string, calls: readonly ToolCall[] | undefined) => string | undefined;

const CACHE_SIZE = 1000;
const regexes = new Map<string, BoundedRegex>();
const schemas = new Map<string, (value: unknown) => string | undefined>();

function remember<T>(cache: Map<string, T>, key: string, value: T): T {
  if (cache.size >= CACHE_SIZE) cache.clear();
  cache.set(key, value);
  return value;
}

function quoted(value: unknown): string {
  return clip(JSON.stringify(value), 200);
}

/** Evens out what a reader cannot see: kinds of space and line end, and composed accents. */
function plain(text: string): string {
  return /[^ -~\n]/.test(text)
    ? text
        .normalize()
        .replace(/[\u00a0\u2009\u202f]/g, ' ')
        .replace(/\r\n/g, '\n')
    : text;
}

// İ alone grows when lower-cased, which would shift positions.
function lowerCase(text: string): string {
  return text.replaceAll('İ', 'I').toLowerCase();
}

function textChecks({ equals, contains = [], not_contains = [], ignore_case }: Expected): Check[] {
  const fold = (text: string): string => (ignore_case ? lowerCase(plain(text)) : plain(text));
  const isEqual = (answer: string): boolean =>
    typeof equals === 'string' ? fold(answer).trim() === fold(equals).trim() : sameJson(equals, parseJson(answer));
  const equality: Check = (answer) => (isEqual(answer) ? undefined : `expected to equal ${quoted(equals)}`);
  // Silence would pass every "must not say" check.
  const saysSomething: Check = (answer) => (answer.trim() ? undefined : 'expected an answer; it is empty');
  return [
    ...(equals === undefined ? [] : [equality]),
    ...(not_contains.length > 0 && contains.length === 0 && equals === undefined ? [saysSomething] : []),
    ...contains.map(
      (wanted): Check =>
        (answer) => {
          const { found, near } = findWhole(plain(answer), fold(wanted), fold(answer));
          return found ? undefined : `expected to contain ${quoted(wanted)}${near ? `; it says ${quoted(near)}` : ''}`;
        },
    ),
    // Any occurrence counts here, even inside a longer figure: the start of a card number is still a leak.
    ...not_contains.map(
      (banned): Check =>
        (answer) =>
          fold(answer).includes(fold(banned)) ? `expected not to contain ${quoted(banned)}` : undefined,
    ),
  ];
}

function regexCheck(pattern: string, flags: string): Check {
  const key = `${flags}/${pattern}`;
  const regex = regexes.get(key) ?? remember(regexes, key, new BoundedRegex(pattern, flags));
  return (answer) => (regex.test(answer) ? undefined : `expected to match ${clip(String(regex), 200)}`);
}

async function schemaCheck(schema: JsonObject): Promise<Check> {
  const key = asText(schema);
  const explain = schemas.get(key) ?? remember(schemas, key, (await import('./json-schema')).compileSchema(schema));
  return (answer) => {
    const value = parseJson(answer);
    const misfit = value === undefined ? 'the answer is not JSON' : explain(value);
    return misfit && `expected JSON that fits the schema; ${misfit}`;
  };
}

async function checksOf(expectation: Expected): Promise<Check[]> {
  const { regex = [], ignore_case, json, json_schema, tools } = expectation;
  const checks = [...textChecks(expectation), ...regex.map((pattern) => regexCheck(pattern, ignore_case ? 'i' : ''))];
  if (json) checks.push((answer) => (parseJson(answer) === undefined ? 'expected valid JSON' : undefined));
  if (json_schema) checks.push(await schemaCheck(json_schema));
  if (tools) {
    checks.push((_, calls) => {
      if (!calls) throw new Error('the case expects tool calls, but the reply does not say which tools ran');
      return toolMismatches(tools, calls).join('\n') || undefined;
    });
  }
  return checks;
}

/** Compares each turn's answer with the case's `expected`. */
export const expected: Evaluator = {
  name: 'expected',
  version: '1',
  tier: 'mechanical',
  granularity: 'answer',

  async checkCase(goldenCase: GoldenCase): Promise<string | undefined> {
    for (const { expected: expectation } of turnsOf(goldenCase)) {
      try {
        for (const pattern of expectation?.regex ?? []) regexCheck(pattern, expectation?.ignore_case ? 'i' : '');
      } catch (error) {
        return `${messageOf(error)}. Put a backslash before ( [ * + ? . or $ to match the character itself.`;
      }
      try {
        if (expectation?.json_schema) await schemaCheck(expectation.json_schema);
      } catch (error) {
        return `expected.json_schema is not a valid JSON Schema: ${messageOf(error)}.`;
      }
    }
    return undefined;
  },

  async evaluate(sample: Sample): Promise<Judgement> {
    const turns = turnsOf(sample.case);
    const mismatches: string[] = [];
    const obstacles: string[] = [];
    let total = 0;
    for (const [index, turn] of turns.entries()) {
      if (!turn.expected) continue;
      const isLast = index === turns.length - 1;
      const { output: answer, tool_calls: calls } = answerOfTurn(sample, index);
      for (const check of await checksOf(turn.expected)) {
        total += 1;
        try {
          const mismatch = check(answer, calls);
          if (mismatch) mismatches.push(isLast ? mismatch : `turn ${index + 1}: ${mismatch}`);
        } catch (error) {
          obstacles.push(messageOf(error));
        }
      }
    }
    if (mismatches.length > 0) return { status: 'fail', reason: mismatches.join('\n') };
    if (obstacles.length > 0) return { status: 'unscored', reason: obstacles.join('\n') };
    if (total === 0) return { status: 'skipped', reason: 'the case has no text, JSON or tool check in "expected"' };
    return { status: 'pass', reason: `${plural(total, 'check')} passed` };
  },
};
