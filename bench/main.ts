import { availableParallelism } from 'node:os';
import { parseArgs } from 'node:util';
import { benchFacts } from './facts';
import { benchLambdas } from './lambdas';
import { benchLive } from './live';
import { benchRecorded } from './recorded';

const PARTS: Record<string, (promptfoo: string | undefined, answers: string | undefined) => Promise<void>> = {
  recorded: benchRecorded,
  facts: benchFacts,
  live: benchLive,
  lambdas: benchLambdas,
};

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    options: { promptfoo: { type: 'string' }, answers: { type: 'string' } },
    allowPositionals: true,
  });
  console.log(
    `Node ${process.versions.node}, ${availableParallelism()} cores\n\n| Work | Ninefold | Ratio |\n|---|---|---|`,
  );
  for (const name of positionals.length > 0 ? positionals : Object.keys(PARTS)) {
    const part = PARTS[name];
    if (!part) throw new Error(`No part is named "${name}". Use: ${Object.keys(PARTS).join(', ')}.`);
    await part(values.promptfoo, values.answers);
  }
}

void main();
