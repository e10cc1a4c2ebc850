import { MINUTE_MS } from '../canary/slots';
import { type JournalEntry, readJournal } from '../store/journal';
import type { Store } from '../store/store';
import { migrate } from './migrations';
import { Staging } from './stage';
import { runsTable, TABLES, transcriptsTable } from './tables';
import { literal, tableName, type Warehouse } from './warehouse';

export interface LoadRequest {
  readonly store: Store;
  readonly warehouse: Warehouse;
  readonly retentionDays: number;
  /** No further run is staged after this time. */
  readonly stageUntil: Date;
}

// The ids of this many runs fit a statement's 200 KB.
const MOST_RUNS = 500;
const MOST_TRIALS = 200_000;
// A journal entry is named before it is written, so one can appear just behind the newest that was loaded.
const OVERLAP_MS = 60 * MINUTE_MS;

/** The warehouse itself says how far it is loaded, so an emptied one fills again and no bookmark can go stale. */
async function* unloadedRuns(store: Store, warehouse: Warehouse): AsyncGenerator<JournalEntry> {
  const runs = tableName(warehouse.schema, runsTable.name);
  const newest = (await warehouse.query(`SELECT MAX(journalled_ms) FROM ${runs}`))[0]?.[0];
  const since = newest == null ? undefined : new Date(Number(newest) - OVERLAP_MS);
  const recent = since
    ? await warehouse.query(`SELECT run_id FROM ${runs} WHERE journalled_ms >= ${since.getTime()}`)
    : [];
  const seen = new Set(recent.map(([runId]) => runId));
  for await (const entry of readJournal(store, since)) {
    if (!seen.has(entry.runId)) yield entry;
    seen.add(entry.runId);
  }
}

/** Copies finished runs to the warehouse, oldest first, in one transaction. `more` says to call again. */
export async function loadWarehouse(request: LoadRequest): Promise<{ runs: number; more: boolean }> {
  const { store, warehouse } = request;
  await migrate(warehouse);

  const textSince = new Date(Date.now() - request.retentionDays * 24 * 60 * MINUTE_MS);
  const name = (table: string): string => tableName(warehouse.schema, table);
  const lock = `LOCK ${TABLES.map((table) => name(table.name)).join(', ')}`;
  // First and apart, so that text expires even while a run fails to load.
  const expiry = literal(textSince.toISOString().replace('T', ' ').slice(0, 19));
  await warehouse.transact([lock, `DELETE FROM ${name(transcriptsTable.name)} WHERE started_at < ${expiry}`]);

  const staging = new Staging(store);
  const runIds: string[] = [];
  let more = false;
  for await (const entry of unloadedRuns(store, warehouse)) {
    more =
      runIds.length > 0 &&
      (runIds.length >= MOST_RUNS || staging.trials >= MOST_TRIALS || new Date() > request.stageUntil);
    if (more) break;
    await staging.addRun(entry, textSince);
    runIds.push(entry.runId);
  }

  // COPY appends, so whatever an earlier or simultaneous load put there goes first, under a lock.
  const replacements = [...(await staging.manifests())].flatMap(([table, manifest]) => [
    `DELETE FROM ${name(table)} WHERE run_id IN (${runIds.map(literal).join(', ')})`,
    `COPY ${name(table)} FROM ${literal(manifest)} IAM_ROLE ${literal(warehouse.copyRoleArn)} ` +
      "FORMAT AS JSON 'auto' TIMEFORMAT 'auto' MANIFEST",
  ]);
  if (runIds.length > 0) await warehouse.transact([lock, ...replacements]);
  return { runs: runIds.length, more };
}
