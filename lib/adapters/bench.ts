import type { EvaluatorConfig, Prices, Suite } from '../core/config/schema';
import type { Secrets } from '../core/config/secrets';
import { InputError } from '../core/errors';
import type { ModuleLoader } from '../core/evaluators/custom';
import type { Evaluator } from '../core/evaluators/evaluator';
import { resolveEvaluators } from '../core/evaluators/registry';
import type { Bench } from '../core/run/trial';
import { openFacts, type SourceContext } from './sources';
import { openTarget } from './targets/open';

export interface Surroundings {
  readonly prices: Prices;
  readonly secrets: Secrets;
  readonly loadModule: ModuleLoader;
  /** For AWS targets that name no Region. */
  readonly region?: string;
  readonly warn: (message: string) => void;
}

export async function openEvaluators(
  { evaluators, facts }: Pick<Suite, 'evaluators' | 'facts'>,
  context: SourceContext,
): Promise<Evaluator[]> {
  const resolved: EvaluatorConfig[] = [];
  for (const entry of evaluators) resolved.push({ ...entry, options: await context.secrets.resolve(entry.options) });
  return resolveEvaluators(resolved, context.loadModule, await openFacts(facts, context));
}

/** Gets a suite's target and evaluators ready, and makes no call to the agent. */
export async function openBench(suite: Suite, surroundings: Surroundings): Promise<Bench> {
  const { prices, secrets, warn } = surroundings;
  try {
    const evaluators = await openEvaluators(suite, surroundings);
    const target = await openTarget(suite, surroundings);
    return { suite, target, evaluators, pricing: { prices, model: suite.model }, secrets, warn };
  } catch (cause) {
    throw cause instanceof InputError ? new InputError(`Suite ${suite.name}: ${cause.message}`, { cause }) : cause;
  }
}
