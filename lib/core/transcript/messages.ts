import { isObject, type JsonObject } from '../values';
import { contentText, readToolCall } from './parts';
import type { ToolCall, Transcript } from './transcript';

type OpenCall = { -readonly [Key in keyof ToolCall]: ToolCall[Key] };

/**
 * Reads a conversation in OpenAI's chat form. The output is the last assistant text, and the input is the
 * user message before it. Every tool call is kept, also those made after that text.
 */
export function readMessages(messages: readonly JsonObject[]): Transcript {
  const system: string[] = [];
  const turns: { input: string; texts: string[] }[] = [];
  const calls: OpenCall[] = [];
  const awaitingOutput: { id: unknown; call: OpenCall }[] = [];

  for (const message of messages) {
    const text = contentText(message.content);
    if (message.role === 'system' || message.role === 'developer') {
      system.push(text);
    } else if (message.role === 'user') {
      turns.push({ input: text, texts: [] });
    } else if (message.role === 'assistant') {
      if (turns.length === 0) turns.push({ input: '', texts: [] });
      if (text.trim()) turns.at(-1)?.texts.push(text);
      for (const raw of [message.tool_calls ?? message.function_call ?? []].flat()) {
        const call: OpenCall = { name: 'unknown', ...readToolCall(raw), turn: turns.length - 1 };
        calls.push(call);
        awaitingOutput.push({ id: isObject(raw) ? raw.id : undefined, call });
      }
    } else {
      // Models reuse call ids, so an id answers only a call that is still open.
      const id = message.tool_call_id;
      const index = awaitingOutput.findIndex((open) => id == null || open.id === id);
      const call = index >= 0 ? awaitingOutput.splice(index, 1)[0]?.call : undefined;
      const output = text || message.content;
      if (call) call.output = output;
      else calls.push({ name: String(message.name ?? 'unknown'), output, turn: Math.max(turns.length - 1, 0) });
    }
  }

  const answered = turns.findLastIndex((turn) => turn.texts.length > 0);
  const last = answered >= 0 ? answered : turns.length - 1;
  const history = turns.slice(0, Math.max(last, 0)).map(({ input, texts }) => ({ input, output: texts.join('\n') }));
  return {
    input: turns[last]?.input ?? '',
    output: turns[last]?.texts.at(-1) ?? '',
    history: history.length > 0 ? history : undefined,
    system: system.length > 0 ? system.join('\n') : undefined,
    tool_calls: calls,
  };
}
