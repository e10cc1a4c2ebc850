import { resolve } from 'node:path';
import { type Config, expandEvaluator } from '../../core/config/schema';
import { DEFAULT_MIN_SCORED } from '../../core/run/assess';
import { scoreFile } from '../../core/run/score';
import type { Summary } from '../../core/run/summary';
import { openEvaluators } from '../bench';
import { createSecrets } from '../references';
import { openLocalStore } from './folder-store';
import { loadSourceModule } from './modules';
import type { LocalOptions } from './options';

export interface ScoreOptions extends LocalOptions {
  /** Recorded answers, as JSONL, JSON, YAML or CSV, perhaps gzipped. */
  readonly file: string;
  /** Built-in names, or paths of modules. */
  readonly evaluators: readonly string[];
  /** The pass rate to reach. Without it, any failure fails the run. */
  readonly threshold?: number;
  /** Supplies prices, and the evaluators that its suites name. */
  readonly config?: Config;
}

/** Scores recorded answers, and stores the run. */
export async function score(options: ScoreOptions): Promise<Summary> {
  const { config } = options;
  const configured = config?.suites.flatMap((suite) => suite.evaluators) ?? [];
  const entries = options.evaluators.map(expandEvaluator).map(({ name, module }) => {
    return module
      ? { module: resolve(module) }
      : (configured.find((entry) => entry.name?.toLowerCase() === name) ?? { name });
  });
  const secrets = createSecrets({ region: config?.environment?.region });
  return scoreFile({
    file: options.file,
    store: openLocalStore(options.store, config?.environment?.name),
    evaluators: await openEvaluators(entries, { secrets, loadModule: loadSourceModule }),
    thresholds: { pass_rate: options.threshold, min_scored: DEFAULT_MIN_SCORED },
    pricing: { prices: config?.prices ?? {} },
    secrets,
    onResults: options.onResults,
    warn: options.onWarning ?? (() => {}),
  });
}
