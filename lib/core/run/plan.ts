import { forEachConcurrently } from '../concurrency';
import type { Suite } from '../config/schema';
import type { EvaluatorInfo } from '../evaluators/evaluator';
import type { GoldenCase } from '../golden/case';
import { padded, type RunKind, runKeys } from '../store/keys';
import { jsonLines, readJsonLines, readRecord, requireRecord, settleRecord } from '../store/records';
import type { Store } from '../store/store';
import { shortHash } from '../values';
import type { Thresholds } from './assess';

/** What a run is, and what judges it. */
export interface RunHeader {
  readonly run_id: string;
  readonly suite: string;
  readonly kind: RunKind;
  readonly level?: Suite['level'];
  /** The scheduled time of a window or day. */
  readonly slot?: string;
  readonly started_at: string;
  readonly golden_hash?: string;
  readonly evaluators: readonly EvaluatorInfo[];
  readonly thresholds: Thresholds;
}

export interface RunPlan extends RunHeader {
  /** Covers the target, evaluators, cases and trials: a run may be resumed only while it is unchanged. */
  readonly fingerprint: string;
  readonly cases: number;
  readonly trials_per_case: number;
  readonly batches: number;
}

export interface RunRequest {
  readonly header: RunHeader;
  readonly suite: Suite;
  readonly targetFingerprint?: string;
  readonly cases: readonly GoldenCase[];
  readonly trials: number;
  readonly batches: number;
}

export function fingerprintOf({ header, suite, targetFingerprint, cases, trials, batches }: RunRequest): string {
  const ids = cases.map((goldenCase) => goldenCase.id).sort();
  const judges = [header.evaluators, suite.evaluators.map((entry) => entry.options), header.thresholds, suite.facts];
  return shortHash(
    JSON.stringify([
      suite.target,
      targetFingerprint,
      suite.identities,
      judges,
      header.golden_hash,
      ids,
      trials,
      batches,
    ]),
  );
}

// Under the fingerprint, so that the batches of a plan that crashed before it was stored cannot mix with these.
function batchPrefix(plan: RunPlan, batch: number): string {
  return `${runKeys(plan.run_id).cases}${plan.fingerprint}/${padded(batch)}/`;
}

/** Stores the cases in batches, and then the plan. If the run has a plan already, that one stands. */
export async function planRun(store: Store, request: RunRequest): Promise<RunPlan> {
  const { header, trials } = request;
  const key = runKeys(header.run_id).plan;
  const existing = await readRecord<RunPlan>(store, key);
  if (existing) return existing;

  const batches = Math.min(request.batches, request.cases.length);
  const plan = {
    ...header,
    fingerprint: fingerprintOf(request),
    cases: request.cases.length,
    trials_per_case: trials,
    batches,
  };
  const cases = batches > 1 ? request.cases.toSorted((a, b) => (a.id < b.id ? -1 : 1)) : request.cases;
  await forEachConcurrently([...Array(batches).keys()], 16, async (batch) => {
    const dealt = cases.filter((_, index) => index % batches === batch);
    await store.create(`${batchPrefix(plan, batch)}cases.jsonl`, jsonLines(dealt));
  });
  return settleRecord(store, key, plan);
}

export interface Job {
  readonly goldenCase: GoldenCase;
  readonly trial: number;
  /** The job's place in its batch. */
  readonly index: number;
}

export async function jobsOfBatch(store: Store, plan: RunPlan, batch: number): Promise<Job[]> {
  const cases: GoldenCase[] = [];
  for await (const group of readJsonLines<GoldenCase>(store, batchPrefix(plan, batch))) cases.push(...group);
  if (cases.length === 0)
    throw new Error(`The cases of ${plan.run_id} are gone from ${store.locate(batchPrefix(plan, batch))}.`);
  return Array.from({ length: plan.trials_per_case }, (_, trial) =>
    cases.map((goldenCase, position) => ({ goldenCase, trial, index: trial * cases.length + position })),
  ).flat();
}

export function readPlan(store: Store, runId: string): Promise<RunPlan> {
  return requireRecord<RunPlan>(store, runKeys(runId).plan);
}
