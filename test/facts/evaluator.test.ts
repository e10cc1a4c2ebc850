import { canary } from '../../lib';
import { metricsOf } from '../../lib/core/metrics/metrics';
import { filesUnder, Project } from '../support/project';

const rows = [
  { account: 'Fabrikam', quarter: 'Q2 2026', amount: 388.4, currency: 'USD' },
  { account: 'Contoso', quarter: 'Q3 2026', amount: 977.15, currency: 'USD' },
  { account: 'Fabrikam', quarter: 'Q3 2026', amount: 410.08, currency: 'USD' },
];
const tool_calls = [{ name: 'get_revenue', output: { rows } }];
const input = "What was Fabrikam's revenue in Q3 2026?";
const answered = (output, more = {}) => ({ id: output, input, output, tool_calls, ...more });
const score = (...answers) => new Project({ 'a.jsonl': answers }).score('a.jsonl', ['facts']);
const RUN_RATE = answered('It was $410.08. The annual run rate is $1,640.32.');

describe('the facts evaluator', () => {
  it('marks the figure, names the class and explains it', async () => {
    const { result } = await score(answered('Revenue was $410.08 Million.'));
    const message = 'says $410.08 Million; get_revenue → rows[2].amount is $410.08 (1,000,000 times smaller)';
    expect(result.verdicts[0]).toMatchObject({
      status: 'fail',
      findings: [{ class: 'wrong_symbol', start: 12, end: 27, message }],
    });
  });

  it('records the source of a grounded figure', async () => {
    const { result } = await score(answered('Revenue was $410.08.'));
    expect(result.verdicts[0]).toMatchObject({
      status: 'pass',
      grounded: [{ start: 12, end: 19, source: 'get_revenue → rows[2].amount' }],
    });
  });

  it.each([
    ['no figure', answered('I cannot say.'), 'pass', /no figure/],
    ['too many figures', answered('$1.50, '.repeat(2001), { id: 'long' }), 'unscored', /too many figures: 2,001/],
    ['no tool run', answered('It was $410.08.', { tool_calls: [] }), 'fail', /hallucination/],
    ['no view of the tools', answered('It was $410.08.', { tool_calls: undefined }), 'skipped', /which tools ran/],
    [
      'no tool output',
      answered('It was $410.08.', { tool_calls: [{ name: 'get_revenue' }] }),
      'skipped',
      /no "output"/,
    ],
    [
      'one output missing',
      answered('Costs were $73.19.', { tool_calls: [...tool_calls, { name: 'get_costs' }] }),
      'unscored',
      /get_costs/,
    ],
  ])('with %s', async (_, answer, status, reason) => {
    expect((await score(answer)).result.verdicts[0]).toMatchObject({ status, reason: expect.stringMatching(reason) });
  });

  it('keeps counts and classes in the scores, and no text', async () => {
    const project = new Project({
      'a.jsonl': [answered('It was $410.08 Million.', { id: 'q', expected: { facts: '$410.08' } })],
    });
    const { summary } = await project.score('a.jsonl', ['facts']);
    const scores = Object.values(filesUnder(`${project.store}/${summary.scores}`)).join();
    expect(scores).toMatch(/"figures".*wrong_symbol/);
    expect(scores).not.toMatch(/410\.08|get_revenue/);
  });
});

describe('the command', () => {
  it('shows a rate for each class, the grounding rate and entity accuracy', async () => {
    const answers = ['$410.08', '$977.15', '$388.40', '$410'].map((figure) =>
      answered(`Fabrikam's Q3 2026 revenue was ${figure}.`),
    );
    const { code, stdout } = await new Project({ 'a.jsonl': answers }).cli('score', 'a.jsonl', '--evaluators', 'facts');
    expect(code).toBe(1);
    for (const line of [
      /wrong_entity in 1 of 4 \(25%\)/,
      /wrong_period in 1 of 4/,
      /grounded +2 of 4 \(50%\)/,
      /entities +2 of 3/,
    ])
      expect(stdout).toMatch(line);
  });

  it("takes the calculation policy from its flag, else from the config's suite", async () => {
    const suite = (name, calculations) => ({
      name,
      target: { type: 'module', module: 'agent.js' },
      golden: 'g.jsonl',
      evaluators: 'facts',
      facts: { calculations },
    });
    const project = new Project({
      'a.jsonl': [RUN_RATE],
      'g.jsonl': [{ input }],
      'agent.js': `module.exports = () => (${JSON.stringify(RUN_RATE)});`,
    });
    const codeOf = async (...args) => (await project.cli('score', 'a.jsonl', '--evaluators', 'facts', ...args)).code;
    expect([await codeOf(), await codeOf('--calculations', 'allow'), await codeOf('--calculations', 'some')]).toEqual([
      1, 0, 2,
    ]);
    project.write('ninefold.yaml', { suites: [suite('lax', 'allow'), suite('strict', 'forbid')] });
    expect([await codeOf(), await codeOf('--suite', 'lax'), await codeOf('--suite', 'strict')]).toEqual([2, 0, 1]);
    expect((await project.cli('run', '--suite', 'lax')).code).toBe(0);
    expect((await project.cli('run', '--suite', 'lax', '--calculations', 'disclosed')).code).toBe(1);
  });
});

it('publishes a zero for a class that was looked for, and no point where nothing was', async () => {
  const pointsWith = async (evaluators) => {
    const project = Project.withSuite(
      { type: 'module', module: 'agent.js' },
      [{ input, expected: { contains: 'was' } }],
      { evaluators },
    );
    project.write(
      'agent.js',
      `module.exports = () => (${JSON.stringify(answered('It was $410.08. It was €410.08.'))});`,
    );
    const [report] = await canary(await project.options());
    return Object.fromEntries(metricsOf(report).map(({ name, value }) => [name, value]));
  };
  expect(await pointsWith(['facts'])).toMatchObject({
    WrongSymbolRate: 100,
    HallucinationRate: 0,
    GroundingRate: 50,
    EntityAccuracy: 100,
  });
  expect(
    Object.keys(await pointsWith(['expected'])).filter((name) => /Wrong|Grounding|Entity|Halluc/.test(name)),
  ).toEqual([]);
});
