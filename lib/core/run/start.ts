import { runKeys } from '../store/keys';
import { readRecord } from '../store/records';
import type { Store } from '../store/store';
import { type Claimant, claimRun } from './claim';
import { planRun, type RunPlan, type RunRequest } from './plan';

/** `open`: its trials are ours to run. `finished`: it has its summary. `taken`: another claimant is at it. */
export type Start = { readonly state: 'open' | 'finished'; readonly plan: RunPlan } | { readonly state: 'taken' };

export async function isFinished(store: Store, runId: string): Promise<boolean> {
  return (await readRecord(store, runKeys(runId).summary)) !== undefined;
}

/** Claims and plans a run. For one that is finished it writes nothing. */
export async function startRun(store: Store, request: RunRequest, claimant: Claimant): Promise<Start> {
  const { run_id } = request.header;
  if (await isFinished(store, run_id)) return { state: 'finished', plan: await planRun(store, request) };
  if (!(await claimRun(store, run_id, claimant))) return { state: 'taken' };
  return { state: 'open', plan: await planRun(store, request) };
}
