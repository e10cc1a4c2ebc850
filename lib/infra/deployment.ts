import { openEvaluators } from '../adapters/bench';
import { loadSourceModule } from '../adapters/local/modules';
import { type LoadConfigOptions, loadConfig } from '../core/config/load';
import type { Config, Suite } from '../core/config/schema';
import { InputError } from '../core/errors';
import { type Contract, loadContract } from '../core/run/contract';
import { deploymentProblem } from './deployable';
import { type BundledModule, bundleModule } from './user-modules';

export interface DeployedSuite extends Contract {
  /** The user's modules that the suite runs. */
  readonly modules: readonly BundledModule[];
}

/** One environment's config, with every suite's cases read and checked. */
export interface Deployment {
  /** Such as `ninefold-prod`. It keeps deployments that share an account apart. */
  readonly name: string;
  readonly config: Config;
  readonly suites: readonly DeployedSuite[];
}

async function deployedSuite(suite: Suite, config: Config): Promise<DeployedSuite> {
  const problem = deploymentProblem(suite, config.aws);
  if (problem) throw new InputError(`Suite ${suite.name}: ${problem}`);
  // Nothing is evaluated here, so references stay as they are.
  const secrets = { resolve: async <T>(value: T): Promise<T> => value };
  const contract = await loadContract(suite, await openEvaluators(suite, { secrets, loadModule: loadSourceModule }));
  const entries = [suite.target, ...suite.evaluators, ...Object.values(suite.facts?.sources ?? {})].flatMap((entry) =>
    'module' in entry && entry.module ? { module: entry.module, files: entry.files } : [],
  );
  return { ...contract, modules: await Promise.all(entries.map(bundleModule)) };
}

/** Reads what the constructs need. It is a separate step because constructs cannot wait. */
export async function loadDeployment(
  options: LoadConfigOptions & { readonly environment: string },
): Promise<Deployment> {
  const config = await loadConfig(options);
  const suites: DeployedSuite[] = [];
  for (const suite of config.suites) {
    if (suite.canary.enabled || suite.daily.enabled) suites.push(await deployedSuite(suite, config));
  }
  return { name: `${config.name}-${options.environment}`, config, suites };
}
