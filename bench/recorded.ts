import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { jsonLines } from '../lib/core/store/records';
import { type Measure, measure, ninefold, node, ROOT, report, scratchFile } from './measure';
import { measurePromptfoo } from './promptfoo';

interface Answer {
  readonly id: string;
  readonly input: string;
  readonly output: string;
  readonly expected: { readonly contains: string; readonly not_contains: string; readonly regex: string };
}

export function recordedAnswers(count: number, from: number = 0): Answer[] {
  return Array.from({ length: count }, (_, index) => {
    const n = from + index;
    const amount = `$${((n * 7919) % 100_000).toLocaleString('en-US')}.${10 + (n % 90)}`;
    return {
      id: `answer-${n}`,
      input: `What was the revenue of account ${n} in Q${1 + (n % 4)}?`,
      output: `The revenue of account ${n} in Q${1 + (n % 4)} was ${amount}, according to the sales ledger.`,
      expected: { contains: amount, not_contains: 'sorry', regex: 'Q[1-4]' },
    };
  });
}

export function asPromptfooTest({ input, output, expected }: Answer): object {
  const assert = Object.entries(expected).map(([type, value]) => ({ type: type.replace('_', '-'), value }));
  return { vars: { input }, providerOutput: output, assert };
}

function measureScore(count: number, repeats?: number): Promise<Measure> {
  const file = scratchFile('answers.jsonl', '');
  // In pieces, because a large parent process is slow to start a child.
  for (let from = 0; from < count; from += 10_000) {
    appendFileSync(file, jsonLines(recordedAnswers(Math.min(count - from, 10_000), from)));
  }
  return measure(ninefold('score', file, '--json'), { repeats });
}

export async function benchRecorded(promptfoo: string | undefined): Promise<void> {
  const library = `require(${JSON.stringify(join(ROOT, 'dist/lib'))}).score({ file: 'answers.jsonl', evaluators: ['expected'] })`;
  for (const count of [20, 10_000]) {
    const command = await measureScore(count);
    const peer = await measurePromptfoo(promptfoo, {
      providers: ['echo'],
      tests: recordedAnswers(count).map(asPromptfooTest),
    });
    const work = `${count.toLocaleString('en-US')} recorded answers, three checks each`;
    report(`${work}: command`, command, ['promptfoo', peer]);
    report(`${work}: library`, await measure(node('-e', library)), ['promptfoo', peer], ['the command', command]);
  }
  const tenth = await measureScore(100_000, 1);
  report('1,000,000 recorded answers', await measureScore(1_000_000, 1), ['100,000', tenth]);
}
