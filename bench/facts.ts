import { join, resolve } from 'node:path';
import { jsonLines } from '../lib/core/store/records';
import { type Measure, measure, ninefold, node, ROOT, report, scratchFile } from './measure';
import { measurePromptfoo } from './promptfoo';
import { asPromptfooTest, recordedAnswers } from './recorded';

interface Row {
  readonly account: string;
  readonly quarter: string;
  readonly revenue: number;
  readonly costs: number;
}

const TOTAL_BYTES = 4_000_000;
const SIZES = { '2 KB': 2000, '200 KB': 200_000, '2 MB': 2_000_000 };

const SHAPES: Record<string, (rows: readonly Row[]) => unknown> = {
  JSON: (rows) => ({ currency: 'USD', rows }),
  'a Markdown table': (rows) =>
    [
      '| Account | Quarter | Revenue ($) | Costs ($) |',
      '|---|---|---|---|',
      ...rows.map((row) => `| ${Object.values(row).join(' | ')} |`),
    ].join('\n'),
  prose: (rows) =>
    rows
      .map((row) => `In ${row.quarter}, ${row.account} had revenue of $${row.revenue} and costs of $${row.costs}.`)
      .join(' '),
};

function rowOf(n: number): Row {
  const name = [
    ...Math.floor(n / 4)
      .toString()
      .padStart(4, '0'),
  ]
    .map((digit) => 'ba ke li mo nu pa re si to vu'.split(' ')[Number(digit)])
    .join('');
  const drawn = (factor: number): number => (1_000_000 + ((n * factor) % 8_999_993)) / 100;
  return {
    account: `Z${name} Group`,
    quarter: `Q${1 + (n % 4)} 2026`,
    revenue: drawn(1_299_709),
    costs: drawn(2_750_159),
  };
}

/** One right figure, and an invented one, which is the costlier: every derivation is tried on it. */
function answerOver(shape: (rows: readonly Row[]) => unknown, bytes: number, n: number): object {
  const bytesPerRow = JSON.stringify(shape(Array.from({ length: 100 }, (_, index) => rowOf(index)))).length / 100;
  const rows = Array.from({ length: Math.round(bytes / bytesPerRow) }, (_, index) => rowOf(n * 4 + index));
  const { account, quarter, revenue } = rows[rows.length >> 1] as Row;
  return {
    id: `answer-${n}`,
    input: `How did ${account} do in ${quarter}?`,
    output: `${account}'s revenue in ${quarter} was $${revenue}, and its costs were $7,654,321.09.`,
    tool_calls: [{ name: 'query', output: shape(rows) }],
  };
}

function measureFacts(file: string, repeats: number): Promise<Measure> {
  return measure(ninefold('score', file, '--evaluators', 'facts', '--calculations', 'allow', '--json'), {
    repeats,
    exitCode: 1,
  });
}

/** Each size gets the same evidence in all, so time that is linear in it gives a ratio of 1. */
export async function benchFacts(promptfoo: string | undefined, answers: string | undefined): Promise<void> {
  for (const [name, shape] of Object.entries(SHAPES)) {
    let smallest: Measure | undefined;
    for (const [size, bytes] of Object.entries(SIZES)) {
      const count = TOTAL_BYTES / bytes;
      const rows = Array.from({ length: count }, (_, n) => answerOver(shape, bytes, n));
      const measured = await measureFacts(scratchFile('evidence.jsonl', jsonLines(rows)), 3);
      report(`\`facts\`, ${count.toLocaleString('en-US')} answers over ${size} of ${name} each`, measured, [
        '2 KB',
        smallest,
      ]);
      smallest ??= measured;
    }
  }
  if (!answers) return;
  const peer = await measurePromptfoo(promptfoo, {
    providers: ['echo'],
    tests: recordedAnswers(1000).map(asPromptfooTest),
  });
  const command = await measureFacts(resolve(answers), 5);
  report('`facts` on the given answers: command', command, ['promptfoo on 1,000 string checks', peer]);
  const options = JSON.stringify({ file: resolve(answers), evaluators: ['facts'], calculations: 'allow' });
  const library = await measure(node('-e', `require(${JSON.stringify(join(ROOT, 'dist/lib'))}).score(${options})`));
  report('`facts` on the given answers: library', library, ['the command', command]);
}
