import { run } from '../adapters/local/run';
import type { RunFlags } from './flags';
import { outcomeHeadline } from './presenter';
import { openSuites } from './suites';

export async function runCommand(flags: RunFlags): Promise<number> {
  const { options, presenter } = await openSuites(flags, 'add --resume to carry on');
  const { tag: tags, case: ids, trials, threshold, calculations, resume } = flags;
  return presenter.present(run({ ...options, tags, ids, trials, threshold, calculations, resume }), outcomeHeadline);
}
