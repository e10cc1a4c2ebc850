import { type Measure, measure, scratchFile } from './measure';

/** Measures promptfoo on the same work, if the benchmark was given its path. */
export async function measurePromptfoo(
  path: string | undefined,
  config: object,
  ...flags: string[]
): Promise<Measure | undefined> {
  if (!path) return undefined;
  const file = scratchFile('promptfoo.json', JSON.stringify({ prompts: ['{{input}}'], ...config }));
  return measure([path, 'eval', '-c', file, '--no-cache', '--no-write', '--no-table', '--no-progress-bar', ...flags], {
    repeats: 3,
  });
}
