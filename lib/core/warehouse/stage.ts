import { slotOfRun } from '../canary/conclude';
import { type SlotVerdict, verdictKey } from '../canary/history';
import { readResults } from '../run/finish';
import type { Score } from '../run/result';
import type { Summary } from '../run/summary';
import { buffered } from '../store/buffered-log';
import type { JournalEntry } from '../store/journal';
import { PREFIX, runKeys, uniqueStamp } from '../store/keys';
import { jsonLines, listAll, readJsonLines, requireRecord } from '../store/records';
import type { Log, Store } from '../store/store';
import {
  findingsTable,
  resultsTable,
  rowOf,
  runsTable,
  type Table,
  transcriptsTable,
  verdictsTable,
  windowsTable,
} from './tables';

/** Writes runs out as flat rows, for COPY to read. */
export class Staging {
  private readonly prefix = `${PREFIX.staging}${uniqueStamp()}/`;
  private readonly logs = new Map<string, Log>();
  trials = 0;

  constructor(private readonly store: Store) {}

  async addRun({ runId, finishedAt }: JournalEntry, textSince: Date): Promise<void> {
    const { store } = this;
    const run = await requireRecord<Summary>(store, runKeys(runId).summary);
    this.trials += run.trials;
    await this.add(runsTable, [{ run, journalledAt: finishedAt }]);
    if (run.kind === 'canary') {
      const window = await requireRecord<SlotVerdict>(store, verdictKey(run.suite, slotOfRun(run)));
      await this.add(windowsTable, [{ run, window }]);
    }
    for await (const scores of readJsonLines<Score>(store, run.scores)) {
      const trials = scores.map((score) => ({ run, score }));
      const verdicts = trials.flatMap((trial) => trial.score.verdicts.map((verdict) => ({ ...trial, verdict })));
      const findings = verdicts.flatMap((row) =>
        (row.verdict.findings ?? []).map((found) => ({ ...row, failureClass: found.class })),
      );
      await this.add(resultsTable, trials);
      await this.add(verdictsTable, verdicts);
      await this.add(findingsTable, findings);
    }
    if (new Date(run.started_at) < textSince) return;
    for await (const results of readResults(store, runId)) {
      await this.add(
        transcriptsTable,
        results.map((score) => ({ run, score })),
      );
    }
  }

  /** Ends the staging, and gives the address of a manifest for each table that has rows. */
  async manifests(): Promise<Map<string, string>> {
    const manifests = new Map<string, string>();
    for (const [table, log] of this.logs) {
      await log.close();
      // A bare prefix would also load whatever else starts with it, and pass over a missing file.
      const keys = await listAll(this.store, `${this.prefix}${table}/`);
      const entries = keys.map((key) => ({ url: this.store.locate(key), mandatory: true }));
      const key = `${this.prefix}${table}.manifest`;
      await this.store.create(key, JSON.stringify({ entries }));
      manifests.set(table, this.store.locate(key));
    }
    return manifests;
  }

  private async add<Source>(table: Table<Source>, sources: readonly Source[]): Promise<void> {
    if (sources.length === 0) return;
    const log = this.logs.get(table.name) ?? buffered(this.store.openLog(`${this.prefix}${table.name}/`));
    this.logs.set(table.name, log);
    await log.append(jsonLines(sources.map((source) => rowOf(table, source))));
  }
}
