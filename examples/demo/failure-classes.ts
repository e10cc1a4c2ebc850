import { type Config, checkFacts } from '../../lib';
import { paint } from '../../lib/cli/scorecard';
import type { Fault } from '../sales-assistant/faults';
import { answer } from '../sales-assistant/router';

const QUESTION = "What was Alderwick Foods Canada's sales revenue in Q3 2026?";
const FAULTS_SHOWN: readonly Fault[] = [
  'wrong-scale',
  'adjusted-metric',
  'previous-quarter',
  'parent-account',
  'invented-figure',
  'run-rate',
];

/** Asks one question under each fault, and checks the answer against the tool output alone. */
export function showFailureClasses(config: Config): void {
  console.log(`${paint.bold('Six ways to get a figure wrong, each caught with no model and no expected answer')}\n`);
  console.log(`  ${QUESTION}\n`);
  for (const fault of FAULTS_SHOWN) {
    const { output, tool_calls = [] } = answer({ prompt: QUESTION }, [fault]);
    const { findings } = checkFacts({ input: QUESTION, output, tool_calls }, config.suites[0]?.facts);
    for (const { class: name, start, end, message } of findings) {
      console.log(`  ${paint.red(paint.bold(name))}  ${paint.dim(`(fault: ${fault})`)}`);
      console.log(`    ${output.slice(0, start)}${paint.red(output.slice(start, end))}${output.slice(end)}`);
      console.log(`    ${paint.dim(message)}\n`);
    }
  }
}
