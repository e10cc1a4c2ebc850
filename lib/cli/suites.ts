import type { SuiteOptions } from '../adapters/local/options';
import { loadConfig } from '../core/config/load';
import type { SuiteFlags } from './flags';
import { Presenter } from './presenter';

/** The first Ctrl-C stops the calls and lets sessions close. A second one ends the process at once. */
function interruption(howToCarryOn: string): AbortSignal {
  const controller = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM']) {
    process.once(name, () =>
      controller.abort(new Error(`it was interrupted. The results so far are stored; ${howToCarryOn}.`)),
    );
  }
  return controller.signal;
}

/** What `run`, `canary` and `daily` all start with. */
export async function openSuites(
  flags: SuiteFlags,
  howToCarryOn: string,
): Promise<{ options: SuiteOptions; presenter: Presenter }> {
  const config = await loadConfig({ file: flags.config, environment: flags.overrides });
  const presenter = new Presenter(flags, [config.file, ...config.suites.flatMap((suite) => suite.golden)]);
  const options: SuiteOptions = {
    ...presenter.listeners(),
    config,
    suites: flags.suite,
    onProgress: (progress) => presenter.progress.update(progress),
    signal: interruption(howToCarryOn),
  };
  return { options, presenter };
}
