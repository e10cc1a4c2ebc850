import type { ReplyMapping } from '../../core/config/target-schema';
import { messageOf } from '../../core/errors';
import { MEBIBYTE } from '../../core/files/text';
import { retryAfterMs } from '../../core/run/backoff';
import { AgentError, type Reply, TryLater } from '../../core/run/target';
import { replyOfEvents, replyOfJsonLines } from './event-stream';
import { replyOfText } from './reply';

const MAX_REPLY_MEBIBYTES = 16;

export function refuseLargeReply(size: number): void {
  if (size > MAX_REPLY_MEBIBYTES * MEBIBYTE)
    throw new AgentError(`the reply is larger than ${MAX_REPLY_MEBIBYTES} MiB`);
}

/** Decodes a reply as it arrives, and drops the connection once it is too large. */
async function* textOf(body: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  let size = 0;
  try {
    for await (const bytes of body) {
      size += bytes.length;
      refuseLargeReply(size);
      yield decoder.decode(bytes, { stream: true });
    }
  } catch (cause) {
    throw cause instanceof AgentError ? cause : new AgentError(`the reply broke off: ${messageOf(cause)}`, { cause });
  }
  yield decoder.decode();
}

export async function readWhole(body: AsyncIterable<Uint8Array>): Promise<string> {
  let text = '';
  for await (const piece of textOf(body)) text += piece;
  return text;
}

export async function readReply(
  body: AsyncIterable<Uint8Array>,
  contentType: string,
  mapping?: ReplyMapping,
): Promise<Reply> {
  if (/event-stream/i.test(contentType)) return replyOfEvents(textOf(body), mapping);
  if (/ndjson|jsonl/i.test(contentType)) return replyOfJsonLines(textOf(body), mapping);
  return replyOfText(await readWhole(body), contentType, mapping);
}

/** What an HTTP error means. A 5xx is not retried unless it asks to be: retrying would hide a flaky agent. */
export function failureOfStatus(status: number, body: string, retryAfter?: string): Error {
  const message = `HTTP ${status}${body.trim() && `: ${body.trim()}`}`;
  const wait = retryAfterMs(retryAfter);
  if (status === 401 || status === 403) return new Error(`our credentials were refused with ${message}`);
  if (status === 429) return new TryLater(new Error(`throttled with ${message}`), wait);
  return status === 503 && wait !== undefined ? new TryLater(new AgentError(message), wait) : new AgentError(message);
}
