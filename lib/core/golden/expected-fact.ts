import * as z from 'zod';
import { share, strictObject, text, textMap } from '../validation/fields';
import { isObject } from '../values';

/** A value that one of the suite's `facts.sources` gives at run time. */
export interface LookUp {
  readonly source: string;
  /** Sent to the source, beside the fact's entity, scope, metric and period. */
  readonly params?: Readonly<Record<string, string>>;
}

export const VALUE_KINDS = ['amount', 'date', 'status'] as const;
export type ValueKind = (typeof VALUE_KINDS)[number];

/** Something true that the answer must state. Each value, the entity and the scope count as one check. */
export interface ExpectedFact {
  readonly amount?: number | string | LookUp;
  readonly date?: string | LookUp;
  readonly status?: string | LookUp;
  readonly entity?: string;
  /** Such as a region or a product line. */
  readonly scope?: string;
  readonly metric?: string;
  /** Such as "Q3 2026", "FY2027" or "last month". */
  readonly period?: string;
  /** The currency, scale or unit of an amount that is a bare number. */
  readonly unit?: string;
  /** The share by which the amount may be off. Without it, the answer may only round. */
  readonly tolerance?: number;
}

const lookUp = strictObject({ source: text, params: textMap.optional() });

/** A union would hide which of its forms was meant, and with it the message that helps. */
function objectOr<Full, Short>(full: z.ZodType<Full>, short: z.ZodType<Short>): z.ZodType<Full | Short> {
  return z.unknown().transform((value, context): Full | Short => {
    const parsed = (isObject(value) ? full : short).safeParse(value, { reportInput: true });
    for (const issue of parsed.error?.issues ?? []) context.addIssue({ ...issue });
    return parsed.data ?? z.NEVER;
  });
}

const fullFact = strictObject({
  amount: objectOr(lookUp, z.union([z.number(), text])).optional(),
  date: objectOr(lookUp, text).optional(),
  status: objectOr(lookUp, text).optional(),
  entity: text.optional(),
  scope: text.optional(),
  metric: text.optional(),
  period: text.optional(),
  unit: text.optional(),
  tolerance: share.optional(),
}).refine(
  (fact) => [fact.amount, fact.date, fact.status, fact.entity, fact.scope].some((value) => value !== undefined),
  'states nothing to check. Give an amount, date, status, entity or scope.',
);

/** A bare text is a date or an amount if it reads as one, and otherwise a status. */
export const expectedFact: z.ZodType<ExpectedFact | string> = objectOr(fullFact, text);
