import * as z from 'zod';
import { InputError } from '../errors';
import type { Row } from '../files/rows';
import { readMessages } from '../transcript/messages';
import { readToolCall, readUsage } from '../transcript/parts';
import type { Transcript } from '../transcript/transcript';
import { choice, flag, numeric, text, textMap, wholeNumber } from '../validation/fields';
import { misspellingOf } from '../validation/suggest';
import { asText, type JsonObject } from '../values';
import { buildCase, placeOfCase, unknownKeyError, validateRow } from './build';
import { caseShape, type GoldenCase } from './case';
import { EXPECTED_KEYS, respell } from './spelling';

export interface RecordedAnswer {
  readonly goldenCase: GoldenCase;
  readonly transcript: Transcript;
  /** Absent when the row has neither an id nor a trial: rows with the same input are then trials of one case. */
  readonly trial?: number;
  /** A verdict reached elsewhere. */
  readonly passed?: boolean;
  /** Set when the agent gave no answer. */
  readonly error?: string;
}

export const MAX_TRIALS = 10_000;

const toolCall = z.preprocess(
  readToolCall,
  z.custom<NonNullable<ReturnType<typeof readToolCall>>>(Boolean, 'names no tool. Write {"name", "input", "output"}.'),
);

const { turns: _, ...singleTurnShape } = caseShape;
const recordedSchema = z.object({
  ...singleTurnShape,
  output: z.unknown().optional(),
  messages: z
    .array(z.looseObject({ role: choice(['system', 'developer', 'user', 'assistant', 'tool', 'function']) }))
    .min(1)
    .optional(),
  system: text.optional(),
  trial: wholeNumber(0, MAX_TRIALS).optional(),
  tool_calls: z.array(toolCall).optional(),
  passed: flag.optional(),
  error: z.unknown().optional(),
  usage: z.unknown().optional(),
  latency_ms: numeric(z.number().min(0)).optional(),
  model: text.optional(),
  versions: textMap.optional(),
  session_id: text.optional(),
  trace_id: text.optional(),
});
const RECORDED_KEYS = Object.keys(recordedSchema.shape);

/** Reads rows of recorded answers. Logs carry keys of their own, so only a near miss of one of ours is refused. */
export class RecordedAnswerReader {
  private readonly acceptedKeys = new Set(RECORDED_KEYS);

  constructor(private readonly warn: (message: string) => void) {}

  read(row: Row): RecordedAnswer {
    const spelt = respell(row);
    for (const key in spelt) if (!this.acceptedKeys.has(key)) this.acceptOwnKey(key, spelt, row.place);
    const fields = validateRow(recordedSchema, spelt, row.place);
    const refuse = (problem: string): InputError => new InputError(`${placeOfCase(row.place, fields.id)}: ${problem}`);
    if (fields.messages && (fields.output || fields.tool_calls)) {
      throw refuse('"messages" stands in place of "output" and "tool_calls". Keep one form.');
    }
    if (!fields.messages && fields.output === undefined && !fields.error) {
      throw refuse('output is missing. Give the answer as "output", or the conversation as "messages".');
    }
    if (!fields.messages && !fields.input && !(fields.id && (fields.output || !row.fromCells))) {
      throw refuse('input is missing. Give the question as "input", or remove the row if it is a total or a note.');
    }

    const said: Transcript = fields.messages
      ? readMessages(fields.messages)
      : { input: fields.input ?? '', output: asText(fields.output ?? ''), tool_calls: fields.tool_calls };
    const turns = [...(said.history ?? []), said].map(({ input }) => ({ input }));
    return {
      // The case's checks are about the whole conversation.
      goldenCase: { ...buildCase(fields, turns, row.place), earlier_turns: undefined },
      transcript: {
        input: said.input,
        output: said.output,
        history: said.history,
        system: said.system ?? fields.system,
        tool_calls: said.tool_calls,
        usage: readUsage(fields.usage),
        latency_ms: fields.latency_ms,
        versions: fields.model ? { ...fields.versions, model: fields.model } : fields.versions,
        session_id: fields.session_id,
        trace_id: fields.trace_id,
      },
      trial: fields.trial ?? (fields.id === undefined ? undefined : 0),
      passed: fields.passed,
      error: fields.error ? asText(fields.error) : undefined,
    };
  }

  private acceptOwnKey(key: string, row: JsonObject, place: string): void {
    const meant = misspellingOf(key, [...RECORDED_KEYS, ...EXPECTED_KEYS]);
    const isMisspelling = meant !== undefined && !(meant in row && meant !== 'expected');
    if (isMisspelling || key.startsWith('expected'))
      throw unknownKeyError(placeOfCase(place, row.id), key, RECORDED_KEYS);
    this.acceptedKeys.add(key);
    this.warn(`${place}: the key "${key}" is not one of ours, and is ignored.`);
  }
}
