import { createParser } from 'eventsource-parser';
import type { ReplyMapping } from '../../core/config/target-schema';
import { splitLines } from '../../core/files/text';
import { AgentError, type Reply } from '../../core/run/target';
import { isObject, parseJson, valueAt } from '../../core/values';
import { answerIn, detailsIn, errorIn } from './reply';

// Some frameworks send each piece under two of these, so only the first that occurs is used.
const DELTA_PATHS = [
  'event.contentBlockDelta.delta.text',
  'contentBlockDelta.delta.text',
  'choices[0].delta.content',
  'delta.text',
  'delta',
  'text',
  'data',
  'content',
  'chunk',
  'token',
];
const BARE_TEXT = '';
const TEXT_EVENT = /^message$|delta|token|chunk|text|content|answer|output/i;

/** Puts a streamed reply together. */
class StreamedReply {
  private readonly pieces = new Map<string, string>();
  private readonly paths: readonly string[];
  private whole = '';
  private details: Omit<Reply, 'output'> = {};
  private hasUnreadEvents = false;

  constructor(private readonly mapping: ReplyMapping) {
    this.paths = mapping.delta ? [mapping.delta] : DELTA_PATHS;
  }

  add(data: string, event: string = 'message'): void {
    if (data === '[DONE]') return;
    const value = parseJson(data);
    // The status line said 200 long before a crash in mid-stream, so this event is the only sign of it.
    const crash =
      errorIn(value) ??
      (event === 'error' || valueAt(value, 'type') === 'error' ? errorIn({ error: data || 'no detail' }) : undefined);
    if (crash) throw crash;
    if (!isObject(value)) {
      if (TEXT_EVENT.test(event)) this.append(BARE_TEXT, typeof value === 'string' ? value : data);
      return;
    }
    this.hasUnreadEvents = true;
    // A tool's result or the model's reasoning is no part of the answer, though it may come under the same keys.
    if (!/tool|reason|think/i.test(`${event} ${value.type ?? ''}`)) {
      for (const path of this.paths) this.append(path, valueAt(value, path));
      this.whole += answerIn(value, this.mapping) ?? '';
    }
    const { tool_calls, usage, versions, trace_id } = detailsIn(value, this.mapping);
    this.details = {
      tool_calls: tool_calls ? [...(this.details.tool_calls ?? []), ...tool_calls] : this.details.tool_calls,
      usage: usage ?? this.details.usage,
      versions: versions ?? this.details.versions,
      trace_id: trace_id ?? this.details.trace_id,
    };
  }

  reply(): Reply {
    const output = this.whole || [...this.paths, BARE_TEXT].map((path) => this.pieces.get(path)).find(Boolean);
    if (output || !this.hasUnreadEvents || this.details.tool_calls) return { output: output ?? '', ...this.details };
    throw new Error("no event of the stream holds text where we look. Set the target's reply.delta to its path");
  }

  private append(path: string, piece: unknown): void {
    if (typeof piece === 'string') this.pieces.set(path, (this.pieces.get(path) ?? '') + piece);
  }
}

export async function replyOfEvents(chunks: AsyncIterable<string>, mapping: ReplyMapping = {}): Promise<Reply> {
  const streamed = new StreamedReply(mapping);
  const parser = createParser({ onEvent: ({ data, event }) => streamed.add(data, event) });
  for await (const chunk of chunks) parser.feed(chunk);
  // Servers often end without the blank line that closes the last event.
  parser.feed('\n\n');
  return streamed.reply();
}

export async function replyOfJsonLines(chunks: AsyncIterable<string>, mapping: ReplyMapping = {}): Promise<Reply> {
  const streamed = new StreamedReply(mapping);
  for await (const lines of splitLines(chunks)) {
    for (const line of lines.filter((text) => text.trim())) {
      if (parseJson(line) === undefined) throw new AgentError('the stream holds a line of broken JSON');
      streamed.add(line);
    }
  }
  return streamed.reply();
}
