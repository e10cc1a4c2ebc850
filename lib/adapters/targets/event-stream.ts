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
  'response',
];
const BARE_TEXT = '';
const ASIDE = /tool|function|reason|think|thought|\b(?:user|system)$/i;
const TEXT_EVENT = /^message$|delta|token|chunk|text|content|answer|output/i;

/** Puts a streamed reply together. */
class StreamedReply {
  private readonly pieces = new Map<string, string>();
  private readonly paths: readonly string[];
  private whole = '';
  private details: Omit<Reply, 'output'> = {};
  private sendsJson = false;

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
    // A tool's result or the model's reasoning is no part of the answer, though it may come in the same form.
    const isAside = ASIDE.test(`${event} ${valueAt(value, 'type') ?? ''} ${valueAt(value, 'role') ?? ''}`);
    if (!isObject(value)) {
      if (value === undefined && this.sendsJson && data.startsWith('{"'))
        throw new AgentError('the stream holds broken JSON');
      if (TEXT_EVENT.test(event) && !isAside) this.append(BARE_TEXT, typeof value === 'string' ? value : data);
      this.sendsJson ||= typeof value === 'string';
      return;
    }
    this.sendsJson = true;
    if (!isAside) {
      const pieces = this.paths.filter((path) => this.append(path, valueAt(value, path)));
      if (pieces.length === 0 || this.mapping.output) this.whole = answerIn(value, this.mapping) || this.whole;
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
    if (output || !this.sendsJson || this.details.tool_calls) return { output: output ?? '', ...this.details };
    throw new Error("no event of the stream holds text where we look. Set the target's reply.delta to its path");
  }

  private append(path: string, piece: unknown): boolean {
    if (typeof piece === 'string') this.pieces.set(path, (this.pieces.get(path) ?? '') + piece);
    return typeof piece === 'string';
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
