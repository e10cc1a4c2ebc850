import type { FactsConfig, SourceConfig } from '../core/config/facts-schema';
import type { Secrets } from '../core/config/secrets';
import { InputError } from '../core/errors';
import type { ModuleLoader } from '../core/evaluators/custom';
import type { EvaluatorContext } from '../core/evaluators/evaluator';
import type { FactsSetup } from '../core/evaluators/facts/with-ground-truth';
import type { Source, SourceRequest } from '../core/facts/truth/resolve';

type SourceValue = number | string | Date;

/** The default export of a user's source module. */
export type SourceFunction = (request: SourceRequest, context: EvaluatorContext) => SourceValue | Promise<SourceValue>;

export interface SourceContext {
  readonly secrets: Pick<Secrets, 'resolve'>;
  readonly loadModule: ModuleLoader;
  readonly region?: string;
}

async function openSource(config: SourceConfig, { secrets, loadModule, region }: SourceContext): Promise<Source> {
  if (config.type === 'redshift') return (await import('./aws/redshift-source')).redshiftSource(config, region);
  if (config.type === 'lambda') return (await import('./aws/lambda-source')).lambdaSource(config, region);
  const { exported } = await loadModule(config.module);
  if (typeof exported !== 'function')
    throw new InputError(`${config.module}: not a source. Export a function that gives the value, as the default.`);
  const options = (await secrets.resolve(config.options)) ?? {};
  return async (request, signal) => (exported as SourceFunction)(request, { options, signal });
}

/** Gets the sources of ground truth ready, and asks them nothing. */
export async function openFacts(config: FactsConfig | undefined, context: SourceContext): Promise<FactsSetup> {
  const sources = new Map<string, Source>();
  for (const [name, source] of Object.entries(config?.sources ?? {}))
    sources.set(name, await openSource(source, context));
  return { ...config, sources };
}
