import type { Transcript } from '../../transcript/transcript';
import { isObject } from '../../values';
import { Evidence, NO_SETTING } from './fact';
import { JsonReader } from './json';
import { readProse } from './prose';
import { nest } from './setting';
import { shortenNames } from './short-names';
import { readText } from './text';

export type Conversation = Pick<Transcript, 'input' | 'output' | 'history' | 'system' | 'tool_calls'>;

const SEARCH_ARGUMENT = /^(?:q|query|sql|text|prompt|question|search\w*|keywords?|expression|thought|code)$/i;

/** Stage 1: everything that the agent was told or looked up, as facts. */
export function readEvidence({ input, output: answer, history = [], system, tool_calls = [] }: Conversation): Evidence {
  const evidence = new Evidence();
  for (const { name, input: args, output } of tool_calls) {
    const reader = new JsonReader(evidence, name, 'data');
    // What was asked for describes what came back, unless it was only a search.
    const filters = Object.fromEntries(
      Object.entries(isObject(args) ? args : {})
        .filter(([key]) => !SEARCH_ARGUMENT.test(key))
        .map(([key, value]) => [key, Array.isArray(value) && value.length === 1 ? value[0] : value]),
    );
    const asked = reader.settingOfRecord(filters);
    reader.read(
      output,
      nest({ labels: typeof output === 'string' && output.length > 80 ? [] : evidence.label(name, 'metric') }, asked),
      filters,
    );
    new JsonReader(evidence, `arguments of ${name}`, 'said').read(args, NO_SETTING);
  }
  shortenNames(evidence.labels(), [...history.map((turn) => turn.input), input, answer].join('\n'));
  if (system) readText(evidence, system, NO_SETTING, 'the system prompt');
  for (const turn of history)
    readProse(evidence, turn.input, NO_SETTING, { source: 'an earlier question', origin: 'said' });
  readProse(evidence, input, NO_SETTING, { source: 'the question', origin: 'said' });
  return evidence;
}
