import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { goldenSets } from '../examples/sales-assistant/golden';
import { startSalesAssistant } from '../examples/sales-assistant/server';
import { FAILURE_CLASSES, loadConfig, run } from '../lib';
import { fromLines, Project, ROOT } from './support/project';

describe('the example', () => {
  it('has over 200 cases of every kind, up to date with its data (npm run generate)', () => {
    const sets = Object.entries(goldenSets());
    for (const [suite, cases] of sets)
      expect(fromLines(readFileSync(join(ROOT, `config/golden/${suite}.jsonl`), 'utf8'))).toEqual(cases);
    const cases = sets.flatMap(([, ofSuite]) => ofSuite);
    expect(cases.length).toBeGreaterThanOrEqual(200);
    expect(cases.flatMap(({ tags }) => tags)).toEqual(
      expect.arrayContaining(['composite', 'reporting', 'reasoning', 'ambiguous']),
    );
  });

  it.each([
    [[], []],
    [['bad-refresh'], ['agent', 'multi-agent']],
    [['stale-tool'], ['agent', 'multi-agent']],
    [['wrong-scale'], ['agent', 'multi-agent']],
    [['parent-account'], ['tool', 'agent', 'multi-agent']],
    [['no-tickers'], ['tool', 'multi-agent']],
    [['outage'], ['tool', 'agent', 'multi-agent']],
  ])('with the faults %j falls short at the levels %j', async (faults, levels) => {
    const assistant = await startSalesAssistant(0, faults);
    process.env.SALES_PORT = String(assistant.port);
    const config = await loadConfig({ file: join(ROOT, 'config/ninefold.yaml') });
    const summaries = await run({ config, store: new Project().store }).finally(assistant.close);
    expect(summaries.filter(({ outcome }) => outcome !== 'pass').map(({ level }) => level)).toEqual(levels);
  });

  it('shows each class in npm start, and pages for the stale tool but not for the refresh or the blip', async () => {
    const args = [require.resolve('tsx/cli'), join(ROOT, 'examples/demo/main.ts')];
    const { stdout } = await promisify(execFile)(process.execPath, args, { cwd: new Project().folder });
    expect(stdout).toMatch(/^performance-agent +·{17}x·{20}xxPPP·{5}$/m);
    expect(stdout).toMatch(/PAGE[\s\S]*expected .+from books[\s\S]*actual /);
    expect(stdout).toMatch(/^03:00 +A data refresh/m);
    expect([...stdout.matchAll(/^ {2}(\w+) +\(fault:/gm)].map(([, name]) => name)).toEqual(FAILURE_CLASSES);
  });
});
