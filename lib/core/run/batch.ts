import { setMaxListeners } from 'node:events';
import { forEachConcurrently } from '../concurrency';
import { turnsOf } from '../golden/case';
import { CaseTable } from '../stats/case-table';
import { padded, runKeys } from '../store/keys';
import { createRecord, jsonLines, readJsonLines } from '../store/records';
import type { Store } from '../store/store';
import { type Job, jobsOfBatch, type RunPlan } from './plan';
import { type Result, unansweredResult } from './result';
import { type Bench, runTrial } from './trial';

export interface BatchWork {
  readonly store: Store;
  readonly plan: RunPlan;
  readonly batch: number;
  readonly concurrency: number;
  /** When the whole run must stop. Trials that have not ended by then stay unscored. */
  readonly deadline?: Date;
  /** For a process with limited time, such as a Lambda: when it ends, and how many came before it. */
  readonly shift?: { readonly endsAt: Date; readonly number: number };
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: { readonly done: number; readonly total: number }) => void;
}

export function resultsPrefix(runId: string, batch: number): string {
  return `${runKeys(runId).results}${padded(batch)}/`;
}

async function pendingJobs({ store, plan, batch }: BatchWork): Promise<{ pending: Job[]; total: number }> {
  const done = new CaseTable();
  for await (const results of readJsonLines<Result>(store, resultsPrefix(plan.run_id, batch))) {
    for (const result of results) done.add(result.case_id, result.trial, undefined);
  }
  const jobs = await jobsOfBatch(store, plan, batch);
  return { pending: jobs.filter((job) => !done.has(job.goldenCase.id, job.trial)), total: jobs.length };
}

/** Runs the trials of a batch that have no result yet. `done` is false if a further shift should carry on. */
export async function runBatch(bench: Bench, work: BatchWork): Promise<{ done: boolean }> {
  const { store, plan, batch, concurrency, shift } = work;
  const startedAt = Date.now();
  const deadline = work.deadline?.getTime() ?? Infinity;
  const shiftEnd = shift?.endsAt.getTime() ?? Infinity;
  const stopAt = Math.min(deadline, shiftEnd);
  if (startedAt >= deadline) return { done: true };

  const { pending, total } = await pendingJobs(work);
  let done = total - pending.length;
  work.onProgress?.({ done, total });

  const stop = new AbortController();
  const signal = AbortSignal.any([stop.signal, ...(work.signal ? [work.signal] : [])]);
  setMaxListeners(0, signal);
  const timer = Number.isFinite(stopAt) ? setTimeout(() => stop.abort(), stopAt - Date.now()) : undefined;
  const log = store.openLog(resultsPrefix(plan.run_id, batch));
  const record = async (result: Result): Promise<void> => {
    await log.append(jsonLines([result]));
    work.onProgress?.({ done: ++done, total });
  };
  const isFirstTry = (what: string): Promise<boolean> =>
    createRecord(store, `${runKeys(plan.run_id).attempts}${padded(batch)}-${what}.json`, {});

  const runJob = async (job: Job, hasWholeShift: boolean): Promise<void> => {
    const { goldenCase, trial } = job;
    // A call that the shift's end would cut off is better left to the next shift than paid for twice.
    const longestMs = turnsOf(goldenCase).length * bench.suite.target.timeout_seconds * 1000;
    const isTooLate = shiftEnd < deadline && Date.now() + Math.min(longestMs, (shiftEnd - startedAt) / 2) > shiftEnd;
    if (signal.aborted || (isTooLate && !hasWholeShift)) return;
    const result = await runTrial(bench, goldenCase, trial, signal).catch((error: unknown) => {
      if (!signal.aborted) throw error;
      const outlastedShift = hasWholeShift && stop.signal.aborted && shiftEnd < deadline;
      return outlastedShift
        ? unansweredResult(goldenCase, trial, "the case outlasted a Lambda's time limit")
        : undefined;
    });
    if (result) await record(result);
  };

  try {
    // A shift that was begun before has crashed, and the trials that it had in flight are the first ones pending.
    // Each now runs alone, so the one that brings the process down again can be told and left out.
    const hasCrashed = shift !== undefined && !(await isFirstTry(`shift-${shift.number}`));
    const { target, evaluators, facts } = bench.suite;
    const judges = [...evaluators, ...Object.values(facts?.sources ?? {})];
    const isOnlyUserCode = target.type === 'module' && !judges.some((judge) => 'module' in judge && judge.module);
    const blame = isOnlyUserCode ? 'agent_error' : 'unscored';
    const suspects = pending.splice(0, hasCrashed ? concurrency : 0);
    for (const [position, job] of suspects.entries()) {
      if (signal.aborted) break;
      if (await isFirstTry(`shift-${shift?.number}-job-${job.index}`)) await runJob(job, position === 0);
      else
        await record(
          unansweredResult(job.goldenCase, job.trial, 'the case crashed the process that evaluated it', blame),
        );
    }
    await forEachConcurrently(pending, concurrency, (job, position) =>
      runJob(job, !hasCrashed && position < concurrency),
    );
  } finally {
    clearTimeout(timer);
    await log.close();
  }
  work.signal?.throwIfAborted();
  return { done: done === total || deadline <= shiftEnd };
}
