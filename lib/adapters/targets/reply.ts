import type { ReplyMapping } from '../../core/config/target-schema';
import { AgentError, type Reply } from '../../core/run/target';
import { readMessages } from '../../core/transcript/messages';
import { readToolCall, readUsage } from '../../core/transcript/parts';
import { asText, isObject, type JsonObject, parseJson, valueAt } from '../../core/values';

const ANSWER_KEYS = ['output', 'response', 'result'];

/** A chat message or a list of them, in which only the last assistant text is the answer. */
function messagesIn(value: unknown): JsonObject[] | undefined {
  const items = [value].flat();
  return items.every(isObject) && items.some((item) => item.role === 'assistant' && 'content' in item)
    ? items
    : undefined;
}

/** The answer in a JSON reply or stream event, if it holds one. */
export function answerIn(document: unknown, mapping: ReplyMapping): string | undefined {
  const paths = mapping.output ? [mapping.output] : ANSWER_KEYS;
  const answer = paths.map((path) => valueAt(document, path)).find((value) => value != null);
  if (answer === undefined) return undefined;
  const messages = messagesIn(answer);
  return messages ? readMessages(messages).output : asText(answer);
}

export function errorIn(document: unknown): AgentError | undefined {
  if (!isObject(document) || !document.error) return undefined;
  const { error, error_type } = document;
  const detail = asText((isObject(error) ? error.message : undefined) ?? error);
  return new AgentError(`the agent reported an error: ${error_type ? `${error_type}: ` : ''}${detail}`);
}

function versionsIn({ versions, model }: JsonObject): Reply['versions'] {
  const named = Object.entries({ model, ...(isObject(versions) ? versions : {}) });
  const plain = named.filter(([, value]) => typeof value === 'string' || typeof value === 'number');
  return plain.length > 0 ? Object.fromEntries(plain.map(([name, value]) => [name, String(value)])) : undefined;
}

/** All but the answer. */
export function detailsIn(document: unknown, mapping: ReplyMapping): Omit<Reply, 'output'> {
  const fields = isObject(document) ? document : {};
  const listed = valueAt(document, mapping.tool_calls ?? 'tool_calls');
  const calls = Array.isArray(listed) ? listed.map(readToolCall) : undefined;
  return {
    // One call that cannot be read leaves us unable to say what ran.
    tool_calls: calls?.every((call) => call !== undefined) ? calls : undefined,
    usage: readUsage(valueAt(document, mapping.usage ?? 'usage')),
    versions: versionsIn(fields),
    trace_id: typeof fields.trace_id === 'string' ? fields.trace_id : undefined,
  };
}

/** Reads a reply that is a JSON value. */
export function replyOfDocument(document: unknown, mapping: ReplyMapping = {}): Reply {
  if (typeof document === 'string') return { output: document };
  if (document == null) return { output: '' };
  if (typeof document !== 'object') return { output: String(document) };
  const output = answerIn(document, !mapping.output && messagesIn(document) ? { output: '$' } : mapping);
  const error = errorIn(document);
  if (error) throw error;
  const details = detailsIn(document, mapping);
  const isBlank = (mapping.output ? [mapping.output] : ANSWER_KEYS).some((path) => valueAt(document, path) === null);
  if (output !== undefined || isBlank) return { output: output ?? '', ...details };
  // Judging the whole reply instead could find the expected figure in a tool's output, and pass a wrong answer.
  const [wanted, keys] = [mapping.output ?? ANSWER_KEYS.join(', '), Object.keys(document).slice(0, 10).join(', ')];
  throw new Error(
    `the reply has no ${wanted}, only: ${keys}. Set the target's reply.output to the answer's path, or to $`,
  );
}

/** Reads a reply that is text, or JSON whatever its declared type. */
export function replyOfText(text: string, contentType: string, mapping: ReplyMapping = {}): Reply {
  const document = parseJson(text);
  const isDeclaredJson = /json/i.test(contentType);
  if (document === undefined && isDeclaredJson && /^\s*[{[]/.test(text))
    throw new AgentError('the reply is broken JSON');
  if (typeof document === 'string' && isDeclaredJson) return { output: document };
  if (typeof document !== 'object') return { output: text };
  const isEnvelope = isObject(document) && [...ANSWER_KEYS, 'tool_calls', 'error'].some((key) => key in document);
  const isTheAnswer =
    !mapping.output && !isEnvelope && !messagesIn(document) && (!isDeclaredJson || Array.isArray(document));
  return isTheAnswer ? { output: text } : replyOfDocument(document, mapping);
}
