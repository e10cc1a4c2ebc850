import { padded, runKeys } from '../store/keys';
import { listAll, requireRecord, settleRecord } from '../store/records';
import type { Store } from '../store/store';

/** Whoever wants to work on a run: a process, or a state machine's execution. */
export interface Claimant {
  readonly id: string;
  isStillRunning(otherId: string): Promise<boolean>;
}

interface Claim {
  readonly holder: string;
}

/** Takes a run unless a live claimant holds it. A claim whose holder died passes to the next, with no wait. */
export async function claimRun(store: Store, runId: string, claimant: Claimant): Promise<boolean> {
  const prefix = runKeys(runId).claims;
  const keys = await listAll(store, prefix);
  const latest = keys.at(-1);
  if (latest) {
    const { holder } = await requireRecord<Claim>(store, latest);
    if (holder === claimant.id) return true;
    if (await claimant.isStillRunning(holder)) return false;
  }
  const claim = await settleRecord<Claim>(store, `${prefix}${padded(keys.length)}.json`, { holder: claimant.id });
  return claim.holder === claimant.id;
}
