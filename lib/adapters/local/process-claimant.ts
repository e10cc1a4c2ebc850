import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import { codeOf } from '../../core/errors';
import type { Claimant } from '../../core/run/claim';

const liveInThisProcess = new Set<string>();

function processExists(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}

// A store from another machine was copied or cached, so its holder is not at work on this copy.
async function isStillRunning(id: string): Promise<boolean> {
  const [host, pid] = id.split(' ');
  if (host !== hostname()) return false;
  return Number(pid) === process.pid ? liveInThisProcess.has(id) : processExists(Number(pid));
}

/** Gives `work` a claimant that counts as alive until the work ends or the process dies. */
export async function asClaimant<T>(work: (claimant: Claimant) => Promise<T>): Promise<T> {
  const id = `${hostname()} ${process.pid} ${randomUUID()}`;
  liveInThisProcess.add(id);
  try {
    return await work({ id, isStillRunning });
  } finally {
    liveInThisProcess.delete(id);
  }
}
