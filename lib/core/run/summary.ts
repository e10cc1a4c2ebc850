import { buffered } from '../store/buffered-log';
import { runKeys, uniqueStamp } from '../store/keys';
import { jsonLines, settleRecord } from '../store/records';
import type { Log, Store } from '../store/store';
import { type Assessment, assess } from './assess';
import type { RunHeader } from './plan';
import { type Result, scoreOf } from './result';
import { Tally, type Totals } from './tally';

export interface Summary extends Omit<RunHeader, 'evaluators'>, Assessment, Totals {
  readonly finished_at: string;
  /** The prefix of this run's scores. A crashed attempt may have left others beside them. */
  readonly scores: string;
}

/** Takes results as they stream by. `lines` gives the same results as JSONL. */
export type ResultSink = (
  results: readonly Result[],
  from: { readonly suite: string; readonly lines: () => string },
) => void | Promise<void>;

/** Counts a run's results, stores their scores, and seals the run with its summary. */
export class Summariser {
  readonly tally: Tally;
  private readonly scores: string;
  private readonly log: Log;

  constructor(
    private readonly store: Store,
    private readonly header: RunHeader,
  ) {
    this.tally = new Tally(header.evaluators);
    this.scores = `${runKeys(header.run_id).scores}${uniqueStamp()}/`;
    this.log = buffered(store.openLog(this.scores));
  }

  /** Stores the scores of results that the tally has counted. */
  keepScores(results: readonly Result[]): Promise<void> {
    return this.log.append(jsonLines(results.map(scoreOf)));
  }

  async seal(): Promise<Summary> {
    await this.log.close();
    const { run_id, suite, kind, level, slot, started_at, golden_hash, thresholds } = this.header;
    const totals = this.tally.totals();
    return settleRecord<Summary>(this.store, runKeys(run_id).summary, {
      suite,
      run_id,
      kind,
      ...assess(totals, thresholds, kind),
      ...totals,
      thresholds,
      level,
      slot,
      golden_hash,
      started_at,
      finished_at: new Date().toISOString(),
      scores: this.scores,
    });
  }
}
