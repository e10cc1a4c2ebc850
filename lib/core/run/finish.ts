import { CaseTable } from '../stats/case-table';
import { runKeys } from '../store/keys';
import { jsonLines, readJsonLines, readRecord } from '../store/records';
import type { Store } from '../store/store';
import { resultsPrefix } from './batch';
import { jobsOfBatch, type RunPlan } from './plan';
import { type Result, unansweredResult } from './result';
import { Summariser, type Summary } from './summary';

/** Streams a run's results in groups. A trial that was delivered twice is given once. */
export async function* readResults(store: Store, runId: string): AsyncGenerator<Result[]> {
  const seen = new CaseTable();
  const isNew = ({ case_id, trial }: Result): boolean =>
    !seen.has(case_id, trial) && !seen.add(case_id, trial, undefined);
  for await (const results of readJsonLines<Result>(store, runKeys(runId).results)) yield results.filter(isNew);
}

/** Sums up a run, once. A planned trial without a result is unscored, so a lost batch cannot raise the pass rate. */
export async function summariseRun(store: Store, plan: RunPlan): Promise<Summary> {
  const sealed = await readRecord<Summary>(store, runKeys(plan.run_id).summary);
  if (sealed) return sealed;

  const summariser = new Summariser(store, plan);
  let counted = 0;
  const count = (results: readonly Result[]): Promise<void> => {
    for (const result of results) summariser.tally.add(result);
    counted += results.length;
    return summariser.keepScores(results);
  };
  for await (const results of readResults(store, plan.run_id)) await count(results);
  if (counted === 0) throw new Error(`No trial of ${plan.run_id} was run. It is left open, and can be run again.`);

  for (let batch = 0; batch < plan.batches && counted < plan.cases * plan.trials_per_case; batch++) {
    const missing = (await jobsOfBatch(store, plan, batch))
      .filter(({ goldenCase, trial }) => !summariser.tally.has(goldenCase.id, trial))
      .map(({ goldenCase, trial }) => unansweredResult(goldenCase, trial, 'not run: its batch failed or time ran out'));
    if (missing.length === 0) continue;
    const log = store.openLog(resultsPrefix(plan.run_id, batch));
    await log.append(jsonLines(missing)).finally(() => log.close());
    await count(missing);
  }
  return summariser.seal();
}
