import { score } from '../adapters/local/score';
import { findConfigFile } from '../core/config/find';
import type { Config } from '../core/config/schema';
import type { ScoreFlags } from './flags';
import { outcomeHeadline, Presenter } from './presenter';

async function optionalConfig({ config, overrides }: ScoreFlags): Promise<Config | undefined> {
  const file = config ?? findConfigFile();
  if (file === undefined && overrides === undefined) return undefined;
  return (await import('../core/config/load')).loadConfig({ file, environment: overrides });
}

export async function scoreCommand(file: string, flags: ScoreFlags): Promise<number> {
  const config = await optionalConfig(flags);
  const presenter = new Presenter(flags, [file, ...(config ? [config.file] : [])]);
  const { onResults, onWarning } = presenter.listeners();
  let scored = 0;
  const summary = score({
    file,
    config,
    evaluators: flags.evaluators ?? ['expected'],
    threshold: flags.threshold,
    calculations: flags.calculations,
    suite: flags.suite,
    onWarning,
    onResults(results, from) {
      scored += results.length;
      presenter.progress.count(scored);
      return onResults?.(results, from);
    },
  });
  return presenter.present(Promise.all([summary]), outcomeHeadline);
}
