import { createRequire } from 'node:module';
import { openBench } from '../lib/adapters/bench';
import { defaultExportOf } from '../lib/adapters/default-export';
import { createSecrets } from '../lib/adapters/references';
import { describeStray } from '../lib/core/errors';
import type { ModuleLoader } from '../lib/core/evaluators/custom';
import { runBatch } from '../lib/core/run/batch';
import { readPlan } from '../lib/core/run/plan';
import { type BatchOutput, BUNDLE_FILES, type BundledModules, type BundledSuite, batchEvent } from './contracts';
import { bundlePath, endOfInvocation, type LambdaContext, logger, readBundled, store } from './runtime';

// Enough to stop a session, judge a last answer and store it.
const MARGIN_SECONDS = 100;

const { suite, prices, callsAtOnce, variablesSecret } = readBundled<BundledSuite>(BUNDLE_FILES.suite);
const modulesFile = bundlePath(BUNDLE_FILES.modules);
const modules: BundledModules = createRequire(modulesFile)(modulesFile);

const loadModule: ModuleLoader = async (path) => {
  const module = modules[path];
  if (!module) throw new Error(`${path} is not in the bundle.`);
  return { exported: defaultExportOf(await module.load()), hash: module.hash };
};

// The runtime would end the process for a promise that a user's module left behind, and lose the batch with it.
process.removeAllListeners('unhandledRejection').on('unhandledRejection', (error) => logger.warn(describeStray(error)));

export async function handler(event: unknown, context: LambdaContext): Promise<BatchOutput> {
  const { run_id, deadline, batch, shift } = batchEvent.parse(event);
  const warn = (message: string): void => logger.warn(message, { run_id });
  const bench = await openBench(suite, { prices, secrets: createSecrets({ variablesSecret }), loadModule, warn });
  try {
    const { done } = await runBatch(bench, {
      store,
      plan: await readPlan(store, run_id),
      batch,
      concurrency: callsAtOnce,
      deadline: new Date(deadline),
      shift: { endsAt: endOfInvocation(context, MARGIN_SECONDS), number: shift },
    });
    logger.info('Evaluated', { run_id, batch, shift, done });
    return { run_id, deadline, batch, shift: shift + 1, done };
  } finally {
    await bench.target.close?.();
  }
}
