import { isObject, type JsonObject, parseJson } from '../values';
import type { ToolCall, Usage } from './transcript';

function parsedIfJson(value: unknown): unknown {
  return typeof value === 'string' ? (parseJson(value) ?? value) : value;
}

/** Reads our `{name, input, output}`, or a call as OpenAI and LangChain spell it. Undefined if it names no tool. */
export function readToolCall(call: unknown): ToolCall | undefined {
  if (typeof call === 'string') return { name: call };
  if (!isObject(call)) return undefined;
  const source = isObject(call.function) ? call.function : call;
  if (typeof source.name !== 'string') return undefined;
  return {
    name: source.name,
    input: source.input ?? parsedIfJson(source.arguments ?? source.args),
    output: 'output' in call ? call.output : call.result,
    turn: typeof call.turn === 'number' ? call.turn : undefined,
  };
}

function tokenCount(usage: JsonObject, keys: readonly string[]): number | undefined {
  const count = Number(keys.map((key) => usage[key]).find((value) => value != null && value !== ''));
  return Number.isSafeInteger(count) && count >= 0 ? count : undefined;
}

/** Undefined unless both counts are there: half a count would understate the cost. */
export function readUsage(usage: unknown): Usage | undefined {
  if (!isObject(usage)) return undefined;
  const input = tokenCount(usage, ['input_tokens', 'inputTokens', 'prompt_tokens']);
  const output = tokenCount(usage, ['output_tokens', 'outputTokens', 'completion_tokens']);
  return input === undefined || output === undefined ? undefined : { input_tokens: input, output_tokens: output };
}

/** The sum, or undefined if any part is unknown. */
export function totalUsage(parts: readonly (Usage | undefined)[]): Usage | undefined {
  const known = parts.filter((part) => part !== undefined);
  if (known.length === 0 || known.length < parts.length) return undefined;
  return {
    input_tokens: known.reduce((sum, part) => sum + part.input_tokens, 0),
    output_tokens: known.reduce((sum, part) => sum + part.output_tokens, 0),
  };
}

/** The text of a message's content, which is a string or a list of blocks. */
export function contentText(content: unknown): string {
  if (typeof content === 'string') return content;
  if (!Array.isArray(content)) return '';
  return content.map((block) => contentText(isObject(block) ? block.text : block)).join('');
}
