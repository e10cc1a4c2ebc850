import { existsSync } from 'node:fs';
import { echo, jsonReply, never, serve, wrong } from '../stand-ins/http';
import { echoCases, fromLines, Project, until } from '../support/project';

const [FIRST] = echoCases(1);

describe('before any agent call', () => {
  it.each([
    ['an empty set', [], {}, ['run'], /golden set is empty/],
    ['an empty set, in a window', [], {}, ['canary'], /golden set is empty/],
    ['an empty selection', [FIRST], {}, ['run', '--tag', 'sentinel'], /No case has the tag/],
    ['an empty list of tags', [FIRST], {}, ['run', '--tag', ''], /holds no case/],
    ['an unknown suite', [FIRST], {}, ['run', '--suite', 'agnet'], /Did you mean "agent"/],
    ['a duplicate id', [FIRST, FIRST], {}, ['daily'], /golden\.jsonl:2 \(case "c0"\): duplicate id/],
    ['a misspelt config key', [FIRST], { concurency: 1 }, ['run'], /Did you mean "concurrency"/],
    [
      'a misspelt case key',
      [FIRST, { input: 'q', expected: { contain: 'a' } }],
      {},
      ['run'],
      /Did you mean "contains"/,
    ],
    ['a misspelt evaluator', [FIRST], { evaluators: ['expcted'] }, ['run'], /Did you mean "expected"/],
    ['a role with no identity', [FIRST, { input: 'q', role: 'rep' }], {}, ['run'], /no identity .* "rep"/],
    ['a broken regex', [FIRST, { input: 'q', expected: { regex: '[' } }], {}, ['run'], /Invalid regular expression/],
    [
      'an unset credential',
      [FIRST],
      { identities: { default: { bearer_token: '${NO_SUCH}' } } },
      ['run'],
      /NO_SUCH is not set/,
    ],
    ['a misspelt option', [FIRST], {}, ['run', '--trails', '2'], /Did you mean --trials/],
    ['no trials', [FIRST], {}, ['run', '--trials', '0'], /whole number/],
    ['a bad time', [FIRST], {}, ['canary', '--at', 'noon'], /not an ISO time/],
    ['--out over the golden set', [FIRST], {}, ['run', '--out', 'golden.jsonl'], /reads that file/],
    ['no command', [FIRST], {}, [], /Usage/],
  ])('%s exits 2', async (_, cases, suite, args, message) => {
    const agent = await serve(echo);
    expect(await Project.withSuite(agent.target, cases, suite).cli(...args)).toMatchObject({
      code: 2,
      stdout: '',
      stderr: expect.stringMatching(message),
    });
    expect(agent.requests).toEqual([]);
  });

  it('a flaw in the last suite stops the first', async () => {
    const agent = await serve(echo);
    const suites = ['good', 'bad'].map((name) => ({ name, golden: `${name}.jsonl` }));
    const project = new Project({
      'config/ninefold.yaml': { defaults: { target: agent.target, evaluators: 'expected' }, suites },
      'config/good.jsonl': [FIRST],
    });
    expect(await project.cli('run')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('bad.jsonl: no such file'),
    });
    expect(agent.requests).toEqual([]);
  });
});

describe('score', () => {
  const row = (id, output, expected = { contains: '$410.08' }) => ({ id, input: 'Q3 revenue?', output, expected });

  it.each([
    [[row('a', '$410.08')], 0],
    [[row('a', '$410.08'), row('b', 'x', {})], 3],
    [[row('a', '$410.089'), row('b', 'x', {})], 1],
    [[], 2],
  ])('of %j exits %d', async (rows, code) => {
    expect((await new Project({ 'a.jsonl': rows }).cli('score', 'a.jsonl', '--evaluators', 'expected')).code).toBe(
      code,
    );
  });

  it('prints one line of JSON, and writes results in the documented shape', async () => {
    const usage = { input_tokens: 1, output_tokens: 1 };
    const project = new Project({ 'a.jsonl': [{ ...row('q3', 'no'), tool_calls: [], usage }] });
    const { stdout } = await project.cli('score', 'a.jsonl', '--json', '--out', 'out/results.jsonl');
    expect(fromLines(stdout)).toMatchObject([
      {
        cases: 1,
        passed: 0,
        failed: 1,
        agent_errors: 0,
        unscored: 0,
        pass_rate: 0,
        pass_at_k: { 1: 0 },
        pass_hat_k: { 1: 0 },
      },
    ]);
    expect(fromLines(project.read('out/results.jsonl'))).toMatchObject([
      {
        case_id: 'q3',
        trial: 0,
        status: 'fail',
        input: 'Q3 revenue?',
        output: 'no',
        tool_calls: [],
        usage,
        verdicts: [{ evaluator: 'expected', status: 'fail' }],
      },
    ]);
    expect(project.read('.ninefold/.gitignore')).toBe('*\n');
  });

  it("leads with the verdict, sets expected against actual, and keeps the agent's text as text", async () => {
    const project = new Project({ 'a.jsonl': [row('a', '$410.08'), row('b', '\u001b[2J$410.08 Million\n::error::x')] });
    const { stdout } = await project.cli('score', 'a.jsonl');
    expect(stdout).toMatch(/^FAIL {2}a: 1 of 2 passed \(50%\)\./);
    expect(stdout).toMatch(/expected +to contain "\$410\.08".*\n +actual +\ufffd\[2J\$410\.08 Million ::error::x\n/);
    expect(stdout).toMatch(/cost +unknown/);
  });

  it('leaves the last --out file alone when a row is bad', async () => {
    const project = new Project({ 'a.jsonl': [row('a', 'x'), row('a', 'y')], 'out.jsonl': 'earlier' });
    expect((await project.cli('score', 'a.jsonl', '--out', 'out.jsonl')).code).toBe(2);
    expect(project.read('out.jsonl')).toBe('earlier');
  });

  it.each([
    ['console.log("noise"); return false;', 1],
    ['process.exit(0);', 3],
    ['Promise.reject(new Error("stray")); return new Promise((done) => setTimeout(done, 50, true));', 0],
    ['setTimeout(() => { throw new Error("noise"); }); return new Promise(() => {});', 3],
    ['setInterval(() => {}, 1000); return true;', 0],
  ])('is not steered by an evaluator that does: %s', async (body, code) => {
    const project = new Project({ 'a.jsonl': [row('a', 'x')], 'own.js': `module.exports = () => { ${body} };` });
    const ended = await project.cli('score', 'a.jsonl', '--evaluators', 'own.js', '--json');
    expect(ended.code).toBe(code);
    expect(code === 3 ? ended.stderr : ended.stdout).not.toContain('noise');
  });
});

describe('run', () => {
  it('shows reliability, latency, tokens and cost over trials', async () => {
    let asked = 0;
    const usage = { input_tokens: 1000, output_tokens: 200 };
    const agent = await serve(({ json }) =>
      jsonReply({ output: json.prompt === 'say 1' && asked++ % 2 ? 'no' : json.prompt, usage }),
    );
    const project = Project.withSuite(
      agent.target,
      echoCases(2),
      { model: 'm' },
      { prices: { m: { input: 3, output: 15 } } },
    );
    const { code, stdout } = await project.cli('run', '--trials', '2');
    expect(code).toBe(1);
    for (const line of [
      /pass@k +0\.750 +1\.000/,
      /pass\^k +0\.750 +0\.500/,
      /flaky +1 case: c1/,
      /p50 .*p90 .*p99 /,
      /4,000 in, 800 out/,
      /\$0\.024 \(\$0\.006 a trial\)/,
    ]) {
      expect(stdout).toMatch(line);
    }
    expect((await project.cli('run', '--trials', '2', '--threshold', '0.75')).code).toBe(0);
  });
});

describe('after an interruption', () => {
  async function interrupted(args, signal) {
    const agent = await serve((request) => (agent.requests.length <= 6 ? echo(request) : never()));
    const project = Project.withSuite(agent.target, echoCases(10), { concurrency: 2 });
    const { child, ended } = project.start(args);
    await until(() => agent.requests.length === 8);
    child.kill(signal);
    agent.respond = echo;
    return { agent, project, first: await ended };
  }

  it('run --resume repeats only the calls that were in flight', async () => {
    const { agent, project } = await interrupted(['run'], 'SIGKILL');
    const { code, json } = await project.cli('run', '--resume', '--json', '--out', 'out.jsonl');
    expect([code, json.passed, agent.requests.length]).toEqual([0, 10, 12]);
    expect(new Set(fromLines(project.read('out.jsonl')).map((result) => result.case_id)).size).toBe(10);
    expect((await project.cli('run', '--resume', '--json')).json.run_id).not.toBe(json.run_id);
  });

  it('run --resume refuses to mix two versions of the set', async () => {
    const { project, first } = await interrupted(['run', '--out', 'out.jsonl'], 'SIGINT');
    expect(first).toMatchObject({ code: 3, stdout: '', stderr: expect.stringContaining('--resume') });
    expect(existsSync(project.path('out.jsonl'))).toBe(false);
    expect(await project.write('golden.jsonl', echoCases(11)).cli('run', '--resume')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('have changed'),
    });
  });

  it('run --resume refuses to mix two agents behind one variable', async () => {
    const [hung, other] = [await serve(never), await serve(echo)];
    const project = Project.withSuite({ type: 'http', url: '${AGENT}' }, echoCases(1));
    const { child, ended } = project.start(['run'], { AGENT: hung.url });
    await until(() => hung.requests.length > 0);
    child.kill('SIGKILL');
    await ended;
    expect((await project.start(['run', '--resume'], { AGENT: other.url }).ended).code).toBe(2);
  });

  it('a crashed window runs again at once', async () => {
    const args = ['canary', '--at', '2026-05-01T10:00Z', '--json'];
    const { agent, project } = await interrupted(args, 'SIGKILL');
    expect((await project.cli(...args)).json).toMatchObject({ verdict: 'healthy', passed: 10 });
    expect(agent.requests).toHaveLength(12);
  });
});

describe('canary and daily', () => {
  it('page on the third breach, with the exit code of each verdict', async () => {
    const agent = await serve(echo);
    const project = Project.withSuite(agent.target, echoCases(10));
    const seen = [];
    for (const [hour, respond] of [echo, wrong, wrong, () => ({ status: 401 }), wrong].entries()) {
      agent.respond = respond;
      const { code, json } = await project.cli('canary', '--at', `2026-05-01T1${hour}:05:00Z`, '--json');
      seen.push(`${code} ${json.verdict} ${json.streak} ${json.page}`);
    }
    expect(seen).toEqual([
      '0 healthy 0 false',
      '1 breached 1 false',
      '1 breached 2 false',
      '3 inconclusive 2 false',
      '1 breached 3 true',
    ]);
    expect((await project.cli('canary', '--at', '2026-05-01T14:00Z')).stdout).toMatch(
      /^PAGE .*\n.*14:00 UTC: 3 breached windows in a row[\s\S]*actual +something else/,
    );
  });

  it("keep each environment's windows apart", async () => {
    const [good, bad] = [await serve(echo), await serve(wrong)];
    const environments = { staging: {}, prod: { defaults: { target: bad.target } } };
    const project = Project.withSuite(good.target, echoCases(3), {}, { environments });
    const codeIn = async (name) => (await project.cli('canary', '--at', '2026-05-01T10:00Z', '--overrides', name)).code;
    expect([await codeIn('staging'), await codeIn('prod')]).toEqual([0, 1]);
  });

  it('run a day once', async () => {
    const agent = await serve(wrong);
    const project = Project.withSuite(agent.target, echoCases(30));
    const first = await project.cli('daily', '--at', '2026-05-01T01:00Z', '--json');
    expect(first).toMatchObject({ code: 1, json: { cases: 30, ticket: true } });
    expect(await project.cli('daily', '--at', '2026-05-01T23:00Z', '--json')).toEqual({
      ...first,
      stderr: expect.stringContaining('stored verdict'),
    });
    expect(agent.requests).toHaveLength(30);
  });
});
