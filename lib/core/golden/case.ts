import * as z from 'zod';
import { flag, jsonObject, listOf, strictObject, text } from '../validation/fields';
import type { JsonObject } from '../values';
import { type ExpectedFact, expectedFact } from './expected-fact';

export interface ExpectedTool {
  readonly name: string;
  /** Arguments that the call must have. It may have more. */
  readonly input?: unknown;
}

export interface Expected {
  readonly equals?: unknown;
  readonly contains?: readonly string[];
  readonly not_contains?: readonly string[];
  readonly regex?: readonly string[];
  readonly ignore_case?: boolean;
  readonly json?: boolean;
  readonly json_schema?: JsonObject;
  readonly tools?: readonly ExpectedTool[];
  readonly facts?: readonly (ExpectedFact | string)[];
}

export interface Turn {
  readonly input: string;
  readonly expected?: Expected;
}

/** One question. In a conversation, `input` and `expected` are the last turn's. */
export interface GoldenCase extends Turn {
  readonly id: string;
  readonly earlier_turns?: readonly Turn[];
  readonly tags?: readonly string[];
  /** Who asks. It selects one of the suite's identities. */
  readonly role?: string;
  /** A failure of this case fails the run, whatever the pass rate. */
  readonly must_pass?: boolean;
  /** The user's own data, for evaluators and request templates. */
  readonly metadata?: JsonObject;
}

const expectedTool = z.preprocess(
  (tool) => (typeof tool === 'string' ? { name: tool } : tool),
  strictObject({ name: text, input: z.unknown().optional() }),
);

export const expectedShape = {
  equals: z.unknown().optional(),
  contains: listOf(text, 1).optional(),
  not_contains: listOf(text, 1).optional(),
  regex: listOf(text, 1).optional(),
  ignore_case: flag.optional(),
  json: flag.optional(),
  json_schema: jsonObject.optional(),
  tools: listOf(expectedTool).optional(),
  facts: listOf(expectedFact, 1).optional(),
};

const expected = strictObject(expectedShape);

const turn = z.preprocess(
  (value) => (typeof value === 'string' ? { input: value } : value),
  strictObject({ input: text, expected: expected.optional() }),
);

export const caseShape = {
  id: text.optional(),
  input: text.optional(),
  turns: listOf(turn, 1).optional(),
  expected: expected.optional(),
  tags: listOf(text).optional(),
  role: text.optional(),
  must_pass: flag.optional(),
  notes: z.unknown().optional(),
  metadata: jsonObject.optional(),
};

export type CaseFields = z.output<z.ZodObject<typeof caseShape>>;

export function turnsOf(goldenCase: GoldenCase): Turn[] {
  return [...(goldenCase.earlier_turns ?? []), goldenCase];
}
