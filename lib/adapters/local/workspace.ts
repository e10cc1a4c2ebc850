import { setTimeout as sleep } from 'node:timers/promises';
import { deadlineOf } from '../../core/canary/slots';
import type { Suite } from '../../core/config/schema';
import { runBatch } from '../../core/run/batch';
import { type Contract, contractWarnings, loadContract } from '../../core/run/contract';
import { readResults } from '../../core/run/finish';
import type { RunPlan, RunRequest } from '../../core/run/plan';
import { startRun } from '../../core/run/start';
import type { Bench } from '../../core/run/trial';
import { jsonLines } from '../../core/store/records';
import type { Store } from '../../core/store/store';
import { openBench } from '../bench';
import { createSecrets } from '../references';
import { openLocalStore } from './folder-store';
import { loadSourceModule } from './modules';
import type { SuiteOptions } from './options';
import { asClaimant } from './process-claimant';

export interface ReadySuite {
  readonly bench: Bench;
  readonly contract: Contract;
}

const CLAIM_POLL_MS = 200;

/** Does on one machine what the state machines do on AWS: plan, run the batches, and finish. */
export class Workspace {
  readonly store: Store;
  private readonly warnings = new Set<string>();

  constructor(private readonly options: SuiteOptions) {
    this.store = openLocalStore(options.store, options.config.environment?.name);
  }

  readonly warn = (message: string): void => {
    if (!this.warnings.has(message)) this.options.onWarning?.(message);
    this.warnings.add(message);
  };

  /** Checks every suite and its cases, and only then hands them to `work`. */
  async withSuites<T>(suites: readonly Suite[], work: (ready: readonly ReadySuite[]) => Promise<T>): Promise<T> {
    const { prices, environment } = this.options.config;
    const region = environment?.region;
    const surroundings = {
      prices,
      region,
      secrets: createSecrets({ region }),
      loadModule: loadSourceModule,
      warn: this.warn,
    };
    const benches: Bench[] = [];
    try {
      const ready: ReadySuite[] = [];
      for (const suite of suites) {
        const bench = await openBench(suite, surroundings);
        benches.push(bench);
        const contract = await loadContract(suite, bench.evaluators);
        for (const warning of contractWarnings(contract)) this.warn(warning);
        ready.push({ bench, contract });
      }
      return await work(ready);
    } finally {
      await Promise.all(benches.map((bench) => bench.target.close?.()));
    }
  }

  /** Runs what is left of a run. If another process is at it, waits for that one and calls nothing. */
  async execute<T>(ready: ReadySuite, request: RunRequest, finish: (plan: RunPlan) => Promise<T>): Promise<T> {
    const { store } = this;
    const { signal, onProgress, onResults } = this.options;
    const { run_id, suite, kind } = request.header;
    const finished = await asClaimant(async (claimant) => {
      let start = await startRun(store, request, claimant);
      while (start.state === 'taken') {
        this.warn(`Another process is running ${run_id}. Waiting for it.`);
        await sleep(CLAIM_POLL_MS, undefined, { signal });
        start = await startRun(store, request, claimant);
      }
      const { plan, state } = start;
      if (state === 'finished' && plan.slot)
        this.warn(`${run_id} ran at ${plan.started_at}. This is its stored verdict.`);
      const deadline = kind === 'canary' || kind === 'daily' ? deadlineOf(kind) : undefined;
      const batches = state === 'open' ? plan.batches : 0;
      for (let batch = 0; batch < batches; batch++) {
        const work = { store, plan, batch, concurrency: ready.contract.concurrency, deadline, signal };
        await runBatch(ready.bench, { ...work, onProgress: (progress) => onProgress?.({ suite, ...progress }) });
      }
      return finish(plan);
    });
    if (onResults)
      for await (const results of readResults(store, run_id))
        await onResults(results, { suite, lines: () => jsonLines(results) });
    return finished;
  }
}
