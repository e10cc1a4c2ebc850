import type { EvaluatorConfig } from '../config/schema';
import { InputError } from '../errors';
import { suggestion } from '../validation/suggest';
import { loadCustomEvaluator, type ModuleLoader } from './custom';
import type { Evaluator } from './evaluator';
import { expected } from './expected/expected';
import { type FactsSetup, withGroundTruth } from './facts/with-ground-truth';
import { recorded } from './recorded';

const BUILT_IN = ['expected', 'facts', 'recorded'];

async function builtIn(
  { name = '', options }: EvaluatorConfig,
  facts: FactsSetup,
  hasFacts: boolean,
): Promise<Evaluator> {
  if (!BUILT_IN.includes(name))
    throw new InputError(
      `No evaluator is named "${name}". ${suggestion(name, BUILT_IN)} For one of your own, give its file.`,
    );
  const fix = name === 'facts' ? 'Move them to the suite\'s "facts".' : 'Remove them.';
  if (options) throw new InputError(`The evaluator "${name}" takes no options. ${fix}`);
  if (name === 'facts') return withGroundTruth((await import('./facts/grounding')).grounding(facts), facts);
  if (name === 'recorded') return recorded;
  // Whichever of the two is in use checks `expected.facts`, so that they are never passed over.
  return hasFacts ? expected : withGroundTruth(expected, facts);
}

export async function resolveEvaluators(
  entries: readonly EvaluatorConfig[],
  load: ModuleLoader,
  facts: FactsSetup,
): Promise<Evaluator[]> {
  const hasFacts = entries.some(({ name, module }) => name === 'facts' && !module);
  if (entries.length === 0) throw new InputError('No evaluator is selected. Name one, such as "expected".');
  const evaluators: Evaluator[] = [];
  for (const entry of entries) {
    const evaluator = entry.module
      ? await loadCustomEvaluator({ ...entry, module: entry.module }, load)
      : await builtIn(entry, facts, hasFacts);
    if (evaluators.some((other) => other.name === evaluator.name)) {
      throw new InputError(`Two evaluators are named "${evaluator.name}". Remove one, or give it its own "name".`);
    }
    evaluators.push(evaluator);
  }
  return evaluators;
}
