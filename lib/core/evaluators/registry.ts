import type { EvaluatorConfig } from '../config/schema';
import { InputError } from '../errors';
import { suggestion } from '../validation/suggest';
import { loadCustomEvaluator, type ModuleLoader } from './custom';
import type { Evaluator } from './evaluator';
import { expected } from './expected/expected';
import { recorded } from './recorded';

const BUILT_IN: readonly Evaluator[] = [expected, recorded];

function builtIn({ name = '', options }: EvaluatorConfig): Evaluator {
  const evaluator = BUILT_IN.find((candidate) => candidate.name === name);
  if (!evaluator) {
    const advice = suggestion(
      name,
      BUILT_IN.map((candidate) => candidate.name),
    );
    throw new InputError(`No evaluator is named "${name}". ${advice} For one of your own, give its file.`);
  }
  if (options) throw new InputError(`The evaluator "${name}" takes no options. Remove them.`);
  return evaluator;
}

export async function resolveEvaluators(entries: readonly EvaluatorConfig[], load: ModuleLoader): Promise<Evaluator[]> {
  if (entries.length === 0) throw new InputError('No evaluator is selected. Name one, such as "expected".');
  const evaluators: Evaluator[] = [];
  for (const entry of entries) {
    const evaluator = entry.module
      ? await loadCustomEvaluator({ ...entry, module: entry.module }, load)
      : builtIn(entry);
    if (evaluators.some((other) => other.name === evaluator.name)) {
      throw new InputError(`Two evaluators are named "${evaluator.name}". Remove one, or give it its own "name".`);
    }
    evaluators.push(evaluator);
  }
  return evaluators;
}
