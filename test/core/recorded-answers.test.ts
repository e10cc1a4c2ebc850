import fc from 'fast-check';
import { assess } from '../../lib/core/run/assess';
import { Histogram } from '../../lib/core/stats/histogram';
import { Project } from '../support/project';

const project = new Project();
const score = (rows, options) => project.write('rows.jsonl', rows).score('rows.jsonl', ['recorded'], options);
const trialsOf = (outcomes) =>
  outcomes.flatMap((passes, n) =>
    passes.map((passed, trial) => ({ id: `c${n}`, trial, input: 'q', output: 'a', passed })),
  );

function subsets(items, size) {
  return size === 0
    ? [[]]
    : items.flatMap((item, n) => subsets(items.slice(n + 1), size - 1).map((rest) => [item, ...rest]));
}
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

describe('recorded answers', () => {
  it('are read from chat messages, even where call ids repeat', async () => {
    const call = (query) => ({
      role: 'assistant',
      content: null,
      tool_calls: [{ id: 'x', function: { name: 'find', arguments: JSON.stringify({ query }) } }],
    });
    const messages = [
      { role: 'system', content: 'Be brief.' },
      { role: 'user', content: 'first' },
      call('a'),
      { role: 'tool', tool_call_id: 'x', content: 'A' },
      { role: 'assistant', content: 'one' },
      { role: 'user', content: [{ type: 'text', text: 'second' }] },
      call('b'),
      { role: 'tool', tool_call_id: 'x', content: 'B' },
      { role: 'assistant', content: 'two' },
      { role: 'user', content: 'bye' },
    ];
    expect((await score([{ id: 'm', messages, passed: true }])).result).toMatchObject({
      input: 'second',
      output: 'two',
      system: 'Be brief.',
      history: [{ input: 'first', output: 'one' }],
      tool_calls: [
        { input: { query: 'a' }, output: 'A' },
        { input: { query: 'b' }, output: 'B' },
      ],
    });
  });

  it('keep "no tool ran" apart from "cannot tell"', async () => {
    const { results } = await score([
      { id: 'a', output: '', tool_calls: [] },
      { id: 'b', output: '' },
    ]);
    expect(results.map((result) => result.tool_calls)).toEqual([[], undefined]);
  });

  it('are trials of one case when they share an input and have no id', async () => {
    const { summary } = await score([true, false, true].map((passed) => ({ input: 'q', output: 'a', passed })));
    expect(summary).toMatchObject({ cases: 1, trials: 3, flaky_cases: 1 });
  });

  it('may carry keys of their own, but not near misses of ours', async () => {
    const warnings = [];
    await score([{ id: 'a', output: 'a', logged_at: 1 }], { onWarning: (message) => warnings.push(message) });
    expect(warnings).toEqual([expect.stringContaining('"logged_at"')]);
    await expect(score([{ id: 'a', output: 'a', pased: true }])).rejects.toThrow('Did you mean "passed"');
  });

  it("refuse a spreadsheet's total row", async () => {
    project.write('sheet.csv', 'id,input,output,latency_ms\na,q,x,1.2E+03\nTotal,,,1200');
    await expect(project.score('sheet.csv')).rejects.toThrow(/sheet\.csv:3 .*a total/);
  });

  it.each([0, 31, 32, 500])('refuse trial %d of a case twice', async (trial) => {
    const row = { id: 'a', trial, output: 'a' };
    await expect(score([row, { ...row, trial: trial + 1 }, row])).rejects.toThrow(
      /rows\.jsonl:3 \(case "a"\): duplicate id/,
    );
  });

  it('are told apart by the tens of thousands', async () => {
    const { summary } = await score(trialsOf(Array.from({ length: 20_000 }, (_, n) => [true, n % 4 > 0])), {
      onResults: undefined,
    });
    expect(summary).toMatchObject({ cases: 20_000, flaky_cases: 5000, pass_hat_k: { 2: 0.75 } });
  });
});

describe('the figures of a run', () => {
  it('give pass@k and pass^k as counting every choice of k trials does', () =>
    fc.assert(
      fc.asyncProperty(
        fc.array(fc.array(fc.boolean(), { minLength: 4, maxLength: 6 }), { minLength: 1 }),
        async (outcomes) => {
          const { summary } = await score(trialsOf(outcomes));
          for (const k of [1, 2, 3, 4]) {
            const share = (isMet) => mean(outcomes.map((passes) => mean(subsets(passes, k).map(isMet).map(Number))));
            expect(summary.pass_at_k[k]).toBeCloseTo(
              share((chosen) => chosen.some(Boolean)),
              9,
            );
            expect(summary.pass_hat_k[k]).toBeCloseTo(
              share((chosen) => chosen.every(Boolean)),
              9,
            );
          }
          expect(summary.flaky_cases).toBe(outcomes.filter((passes) => new Set(passes).size === 2).length);
        },
      ),
      { numRuns: 40 },
    ));

  it('give nearest-rank percentiles', () =>
    fc.assert(
      fc.property(fc.array(fc.nat(5000), { minLength: 1, maxLength: 300, size: 'max' }), (values) => {
        const histogram = new Histogram();
        for (const value of values) histogram.add(value);
        const at = (percentile) =>
          values.toSorted((a, b) => a - b).find((_, n) => (n + 1) * 100 >= percentile * values.length);
        expect(histogram.percentiles()).toEqual({ p50: at(50), p90: at(90), p99: at(99) });
      }),
    ));

  it('leave the unscored out of the pass rate, which is null if nothing was scored', async () => {
    expect((await score(trialsOf([[true], [undefined]]))).summary).toMatchObject({
      pass_rate: 1,
      unscored: 1,
      outcome: 'inconclusive',
    });
    expect((await score(trialsOf([[undefined]]))).summary).toMatchObject({
      pass_rate: null,
      pass_hat_k: {},
      cost: null,
      tokens: null,
    });
  });

  it.each([
    [9, 1, 0, 'pass'],
    [8, 2, 0, 'fail'],
    [8, 0, 2, 'pass'],
    [7, 0, 3, 'inconclusive'],
    [2, 1, 7, 'inconclusive'],
    [1, 2, 7, 'fail'],
  ])('with %d passed, %d failed and %d unscored, at 0.9, are a %s', async (passed, failed, unscored, outcome) => {
    const counts = {
      passed,
      failed,
      unscored,
      agent_errors: 0,
      must_pass_failed: 0,
      must_pass_unscored: 0,
      unchecked: 0,
    };
    expect(assess(counts, { pass_rate: 0.9, min_scored: 0.8 }, 'daily').outcome).toBe(outcome);
  });

  it('cannot pass while a case goes unchecked', async () => {
    const { summary } = await score(trialsOf([...Array(30).fill([true]), [undefined]]), { threshold: 0.9 });
    expect(summary).toMatchObject({
      outcome: 'inconclusive',
      reason: expect.stringContaining('nothing checked 1 trial'),
    });
  });

  it.each([
    [false, 'fail'],
    [undefined, 'inconclusive'],
  ])('cannot pass while a must-pass case is %s', async (passed, outcome) => {
    const rows = [...trialsOf(Array(30).fill([true])), { id: 'vital', output: 'a', passed, must_pass: true }];
    expect((await score(rows, { threshold: 0.9 })).summary.outcome).toBe(outcome);
  });
});
