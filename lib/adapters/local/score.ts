import { resolve } from 'node:path';
import type { FactsConfig } from '../../core/config/facts-schema';
import { type Config, expandEvaluator } from '../../core/config/schema';
import { InputError } from '../../core/errors';
import type { CalculationPolicy } from '../../core/facts/options';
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
  /** @default the config's `facts.calculations`, else `disclosed` */
  readonly calculations?: CalculationPolicy;
  /** Supplies prices, `facts` settings, and the evaluators that its suites name. */
  readonly config?: Config;
  /** The suite whose `facts` settings apply. Needed only where they differ between suites. */
  readonly suite?: string;
}

async function factsSettings({ config, suite, evaluators }: ScoreOptions): Promise<FactsConfig | undefined> {
  if (suite !== undefined) {
    if (!config) throw new InputError(`No config is in use, so there is no suite "${suite}". Name one with --config.`);
    return (await import('../../core/config/load')).selectSuites(config, [suite])[0]?.facts;
  }
  const suites = config?.suites.filter(({ facts }) => facts) ?? [];
  if (new Set(suites.map(({ facts }) => JSON.stringify(facts))).size <= 1) return suites[0]?.facts;
  if (!evaluators.some((entry) => expandEvaluator(entry).name === 'facts')) return undefined;
  const names = suites.map(({ name }) => name).join(', ');
  throw new InputError(`The config's suites have different "facts" settings. Choose one with --suite: ${names}.`);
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
  const region = config?.environment?.region;
  const secrets = createSecrets({ region });
  if (options.calculations && !entries.some((entry) => 'name' in entry && entry.name === 'facts'))
    options.onWarning?.('--calculations has no effect, because "facts" is not among the evaluators.');
  const settings = await factsSettings(options);
  const facts = { ...settings, calculations: options.calculations ?? settings?.calculations };
  return scoreFile({
    file: options.file,
    store: openLocalStore(options.store, config?.environment?.name),
    evaluators: await openEvaluators({ evaluators: entries, facts }, { secrets, region, loadModule: loadSourceModule }),
    thresholds: { pass_rate: options.threshold, min_scored: DEFAULT_MIN_SCORED },
    pricing: { prices: config?.prices ?? {} },
    secrets,
    onResults: options.onResults,
    warn: options.onWarning ?? (() => {}),
  });
}
