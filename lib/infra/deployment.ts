import { hashOfModule, loadSourceModule } from '../adapters/local/modules';
import { type LoadConfigOptions, loadConfig } from '../core/config/load';
import { referencesIn } from '../core/config/references';
import type { Config, Suite } from '../core/config/schema';
import type { IdentityConfig, ModuleConfig } from '../core/config/target-schema';
import { InputError } from '../core/errors';
import { resolveEvaluators } from '../core/evaluators/registry';
import { type Contract, loadContract } from '../core/run/contract';

export interface DeployedSuite extends Contract {
  /** The user's modules that the suite runs. */
  readonly modules: readonly (ModuleConfig & { readonly hash: string })[];
}

/** One environment's config, with every suite's cases read and checked. */
export interface Deployment {
  /** Such as `ninefold-prod`. It keeps deployments that share an account apart. */
  readonly name: string;
  readonly config: Config;
  readonly suites: readonly DeployedSuite[];
}

const CREDENTIAL_HEADER = /^(authorization|proxy-authorization|cookie|(x-)?api-?key)$/i;

/** Whatever a suite holds is copied into a Lambda's code, which anyone who may read the function can download. */
function refuseExposedCredentials(suite: Suite, { aws }: Config): void {
  const logins = [suite.target, ...Object.values(suite.identities)] as IdentityConfig[];
  const credentials = logins.flatMap(({ bearer_token, oauth, headers = {} }) => [
    ['bearer_token', bearer_token],
    ['client_secret', oauth?.client_secret],
    ...Object.entries(headers).filter(([name]) => CREDENTIAL_HEADER.test(name)),
  ]);
  const [written] = credentials.find(([, value]) => value !== undefined && !/\$\{|\{\{/.test(value)) ?? [];
  if (written) {
    const fix = 'Store it in Secrets Manager, and write ${secretsmanager:NAME}.';
    throw new InputError(
      `Suite ${suite.name}: ${written} is written out in the config, and cannot be deployed. ${fix}`,
    );
  }
  const variable = referencesIn(suite).find(
    (reference) => reference.kind === 'variable' && reference.fallback === undefined,
  );
  if (variable?.kind === 'variable' && aws.variables_secret === undefined) {
    const fix = `Set aws.variables_secret to a JSON secret with the key ${variable.name}, or write \${secretsmanager:NAME}.`;
    throw new InputError(
      `Suite ${suite.name}: \${${variable.name}} may be a credential, so its value is not deployed. ${fix}`,
    );
  }
}

async function deployedSuite(suite: Suite, config: Config): Promise<DeployedSuite> {
  refuseExposedCredentials(suite, config);
  const contract = await loadContract(suite, await resolveEvaluators(suite.evaluators, loadSourceModule));
  const entries = [suite.target, ...suite.evaluators].flatMap((entry) =>
    'module' in entry && entry.module ? { module: entry.module, files: entry.files } : [],
  );
  const modules = await Promise.all(
    entries.map(async (entry) => ({ ...entry, hash: await hashOfModule(entry.module) })),
  );
  return { ...contract, modules };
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
