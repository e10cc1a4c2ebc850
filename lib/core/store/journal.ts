import { PREFIX, timeStamp } from './keys';
import { createRecord } from './records';
import type { Store } from './store';

export interface JournalEntry {
  readonly runId: string;
  readonly finishedAt: Date;
}

function keyAt(time: Date): string {
  return PREFIX.journal + timeStamp(time).replace('T', '/');
}

/** Notes that a run is finished, so that a reader can find new runs without listing all of them. */
export async function addToJournal(store: Store, runId: string, finishedAt: Date): Promise<void> {
  await createRecord(store, `${keyAt(finishedAt)}-${runId}.json`, { run_id: runId, at: finishedAt.toISOString() });
}

export async function* readJournal(store: Store, since?: Date): AsyncGenerator<JournalEntry> {
  for await (const key of store.list(PREFIX.journal, since && keyAt(since))) {
    const [, y, mo, d, h, mi, s, runId] = /(\d{4})(\d\d)(\d\d)\/(\d\d)(\d\d)(\d\d)Z-(.+)\.json$/.exec(key) ?? [];
    if (runId) yield { runId, finishedAt: new Date(`${y}-${mo}-${d}T${h}:${mi}:${s}Z`) };
  }
}
