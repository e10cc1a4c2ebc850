import * as z from 'zod';
import type { Prices, Suite } from '../lib/core/config/schema';

// What the constructs and state machines hand to the handlers, and what comes back.

export const BUNDLE_FILES = {
  contract: 'contract.json',
  suite: 'suite.json',
  modules: 'modules/index.cjs',
} as const;

export interface BundledSuite {
  readonly suite: Suite;
  readonly prices: Prices;
  readonly callsAtOnce: number;
  readonly variablesSecret?: string;
}

/** Users' modules, by the path that the bundled suite knows them under. */
export type BundledModules = Record<string, { readonly hash: string; load(): Promise<unknown> }>;

export type VariableName =
  | 'NINEFOLD_BUCKET'
  | 'NINEFOLD_DEPLOYMENT'
  | 'NINEFOLD_RETENTION_DAYS'
  | 'NINEFOLD_REDSHIFT'
  | 'NINEFOLD_SCHEMA'
  | 'NINEFOLD_COPY_ROLE';

/** An execution's input. A start by hand may leave the time out, for the present slot. */
export const startInput = z.strictObject({ scheduled_time: z.string().optional(), Comment: z.string().optional() });

export const planEvent = z.object({ kind: z.enum(['canary', 'daily']), execution: z.string(), input: startInput });

export interface PlanOutput {
  /** `nothing`: another execution is at this slot. */
  readonly next: 'evaluate' | 'summarise' | 'nothing';
  readonly run_id: string;
  readonly deadline: string;
  readonly batches: readonly number[];
}

export const batchEvent = z.object({ run_id: z.string(), deadline: z.string(), batch: z.int(), shift: z.int() });

export interface BatchOutput extends z.output<typeof batchEvent> {
  readonly done: boolean;
}

export const summariseEvent = z.object({ run_id: z.string() });
