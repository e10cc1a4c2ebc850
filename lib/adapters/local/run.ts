import { selectSuites } from '../../core/config/load';
import { InputError } from '../../core/errors';
import type { CalculationPolicy } from '../../core/facts/options';
import { checkSelection, type Selection, selectCases } from '../../core/golden/load';
import { headerOf } from '../../core/run/contract';
import { summariseRun } from '../../core/run/finish';
import { fingerprintOf, planRun, type RunPlan, type RunRequest } from '../../core/run/plan';
import { isFinished } from '../../core/run/start';
import type { Summary } from '../../core/run/summary';
import { addToJournal } from '../../core/store/journal';
import { PREFIX, runIdOf, runKeys, uniqueStamp } from '../../core/store/keys';
import { readRecord } from '../../core/store/records';
import type { Store } from '../../core/store/store';
import type { SuiteOptions } from './options';
import { type ReadySuite, Workspace } from './workspace';

export interface RunOptions extends SuiteOptions, Selection {
  /** @default the suite's `trials` */
  readonly trials?: number;
  /** @default the suite's `thresholds.pass_rate` */
  readonly threshold?: number;
  /** @default the suite's `facts.calculations` */
  readonly calculations?: CalculationPolicy;
  /** Carries on the last run if it was cut short, and repeats no stored trial. */
  readonly resume?: boolean;
}

/** The suites of one command share a stamp. This is the last one, if any of its suites did not finish. */
async function stampToResume(store: Store, suites: readonly string[]): Promise<string | undefined> {
  let last = '';
  const planned: { suite: string; stamp: string }[] = [];
  for (const suite of suites) {
    for await (const key of store.list(`${PREFIX.runs}${suite}/run/`)) {
      const stamp = key.split('/')[3] ?? '';
      if (key === runKeys(runIdOf(suite, 'run', stamp)).plan) planned.push({ suite, stamp });
      if (stamp > last) last = stamp;
    }
  }
  for (const { suite, stamp } of planned) {
    if (stamp === last && !(await isFinished(store, runIdOf(suite, 'run', stamp)))) return stamp;
  }
  return undefined;
}

/** Puts each suite's golden set to its target, and stores the runs. */
export async function run(options: RunOptions): Promise<Summary[]> {
  const workspace = new Workspace(options);
  const { store } = workspace;
  const { calculations } = options;
  const selected = selectSuites(options.config, options.suites).map((suite) =>
    calculations ? { ...suite, facts: { ...suite.facts, calculations } } : suite,
  );
  return workspace.withSuites(selected, async (suites) => {
    checkSelection(
      suites.flatMap(({ contract }) => contract.golden.cases),
      options,
    );
    const resumed = options.resume
      ? await stampToResume(
          store,
          suites.map(({ bench }) => bench.suite.name),
        )
      : undefined;
    if (options.resume && !resumed) workspace.warn('The last run was not cut short, so this is a new one.');
    const stamp = resumed ?? uniqueStamp();

    const runs: { ready: ReadySuite; request: RunRequest }[] = [];
    for (const ready of suites) {
      const { suite, golden } = ready.contract;
      const cases = selectCases(golden.cases, options);
      const earlier = await readRecord<RunPlan>(store, runKeys(runIdOf(suite.name, 'run', stamp)).plan);
      if (cases.length === 0 && !earlier) continue;
      const pass_rate = options.threshold ?? (earlier ?? suite).thresholds.pass_rate;
      const header = headerOf(ready.contract, 'run', stamp, { ...suite.thresholds, pass_rate });
      const request = {
        header,
        suite,
        cases,
        trials: options.trials ?? earlier?.trials_per_case ?? suite.trials,
        batches: 1,
        targetFingerprint: ready.bench.target.fingerprint,
      };
      if (earlier && earlier.fingerprint !== fingerprintOf(request)) {
        const fix = 'Give the same options as before, or leave out --resume to start again.';
        throw new InputError(
          `${earlier.run_id} cannot be resumed: its cases, target, evaluators or trials have changed. ${fix}`,
        );
      }
      runs.push({ ready, request });
    }

    // All are planned first, so that a crash between two suites still leaves something to resume.
    for (const { request } of runs) await planRun(store, request);
    const summaries: Summary[] = [];
    for (const { ready, request } of runs) {
      summaries.push(await workspace.execute(ready, request, (plan) => summariseRun(store, plan)));
      await addToJournal(store, request.header.run_id, new Date());
    }
    return summaries;
  });
}
