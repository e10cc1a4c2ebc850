import { setTimeout as sleep } from 'node:timers/promises';
import { ServiceError } from '../stand-ins/aws';
import { chunk, startBedrockAgent } from '../stand-ins/bedrock-agent';
import { startCloud } from '../stand-ins/cloud';
import { echo, jsonReply, never, serve, wrong } from '../stand-ins/http';
import { AgentCore, SecretsManager, Sts } from '../stand-ins/small-services';
import { synthesize } from '../support/assembly';
import { echoCases, filesUnder, fromLines, Project, until } from '../support/project';

const TOKEN = 'tok-7f3a9c1d5e';
const RUNTIME = 'arn:aws:bedrock-agentcore:us-east-1:123456789012:runtime/sales-abc';

let agent;
let project;
let assembly;
let cloud;
let day = 0;

const nextDay = () => new Date(Date.UTC(2026, 0, ++day)).toISOString();
const prompts = () => agent.requests.map((request) => request.json.prompt);
const resultsOf = ({ run_id }) => fromLines(cloud.aws.s3.text(`transcripts/${run_id.replaceAll('.', '/')}/results/`));
const seenBy = (alarm) => cloud.aws.monitoring.valuesSeenBy(assembly.alarm(alarm));

beforeAll(async () => {
  agent = await serve(echo);
  const http = {
    type: 'http',
    url: '${AGENT_URL}',
    headers: { authorization: 'Bearer ${secretsmanager:agent#token}' },
  };
  const small = { golden: 'small.jsonl', daily: { enabled: false } };
  project = new Project({
    'ninefold.yaml': {
      defaults: { evaluators: ['expected'], golden: 'golden.jsonl' },
      aws: { variables_secret: 'variables' },
      suites: [
        { name: 'wide', target: http, concurrency: 16 },
        { name: 'narrow', target: http, concurrency: 2, ...small, evaluators: ['expected', 'fatal.js'] },
        {
          name: 'own',
          ...small,
          target: { type: 'module', module: 'agent.mjs' },
          evaluators: [{ module: 'checks/banned.ts', files: ['lists/words.txt'], options: { min: 2 } }],
        },
        {
          name: 'core',
          ...small,
          golden: 'roles.jsonl',
          target: { type: 'agentcore', runtime_arn: RUNTIME, qualifier: 'live' },
          identities: { seller: { assume_role: { role_arn: 'arn:aws:iam::999999999999:role/theirs-seller' } } },
        },
        { name: 'classic', ...small, target: { type: 'bedrock-agent', agent_id: 'AGENT1', alias_id: 'ALIAS1' } },
      ],
    },
    'golden.jsonl': echoCases(200),
    'small.jsonl': echoCases(10),
    'roles.jsonl': echoCases(2).map((each, n) => (n ? { ...each, role: 'seller' } : each)),
    'fatal.js':
      'module.exports = ({ output }) => (output === "poison" ? process.exit(1) : !!Promise.reject(new Error("left behind")));',
    'agent.mjs': 'const ready = await Promise.resolve(""); export default (input) => ready + input;',
    'checks/lists/words.txt': 'say 3',
    'checks/lists/words.js': 'exports.banned = require("fs").readFileSync(__dirname + "/words.txt", "utf8");',
    'checks/limits.json': { most: 99 },
    'checks/banned.ts': `
      import { banned } from './lists/words';
      import limits from './limits.json';
      export default ({ output }: { output: string }, { options }: any) =>
        output !== banned && output.length >= options.min && output.length <= limits.most;`,
  });
  assembly = await synthesize({ env: 'dev', config: project.path('ninefold.yaml') });
  const secrets = {
    agent: JSON.stringify({ token: TOKEN }),
    variables: JSON.stringify({ AGENT_URL: agent.target.url }),
  };
  cloud = await startCloud(assembly, {
    secretsmanager: new SecretsManager(secrets),
    sts: new Sts(),
    'bedrock-agentcore': new AgentCore(echo),
  });
}, 300_000);

beforeEach(() => {
  Object.assign(agent, {
    requests: Object.assign(agent.requests, { length: 0 }),
    active: 0,
    mostActive: 0,
    respond: echo,
  });
  cloud.beforeTask = () => {};
  cloud.aws.failure = () => undefined;
  cloud.functions.timeoutOf = (lambda) => lambda.Timeout;
});

afterEach(() => expect(cloud.aws.denied).toEqual([]));

describe('fanning out', () => {
  it("holds the suite's concurrency across batches, and asks each case once", async () => {
    let release;
    const full = new Promise((resolve) => {
      release = resolve;
    });
    agent.respond = async (request) => {
      if (agent.active === 16) setTimeout(release, 300);
      await full;
      return echo(request);
    };
    const report = await cloud.start('wide-daily', nextDay());
    expect(report).toMatchObject({ outcome: 'pass', passed: 200 });
    expect(new Set(cloud.functions.invocations.map(({ event }) => event.batch))).toContain(3);
    expect(agent.mostActive).toBe(16);
    expect(new Set(prompts()).size).toBe(agent.requests.length);
  });

  it('counts a lost batch as unscored, and finishes the run', async () => {
    cloud.beforeTask = (name, event) => {
      if (name === 'Evaluate' && event.batch === 1) throw new Error('out of memory');
    };
    const beats = seenBy('wide-daily-silent').length;
    const report = await cloud.start('wide-daily', nextDay());
    expect(report).toMatchObject({ outcome: 'inconclusive', passed: 150, unscored: 50, ticket: false });
    expect(seenBy('wide-daily-silent')).toHaveLength(beats);
  });

  it('leaves out only the case that crashes its Lambda', async () => {
    agent.respond = (request) => (request.json.prompt === 'say 4' ? jsonReply({ output: 'poison' }) : echo(request));
    const report = await cloud.start('narrow-canary', nextDay());
    expect(report).toMatchObject({ verdict: 'healthy', passed: 9, unscored: 1 });
    expect(resultsOf(report).find((result) => result.status === 'unscored')).toMatchObject({
      case_id: 'c4',
      error: expect.stringContaining('crashed'),
    });
  });

  it("carries a batch on in a new invocation near Lambda's limit", async () => {
    cloud.functions.timeoutOf = (lambda) => (lambda.id.includes('Evaluate') ? 104 : lambda.Timeout);
    agent.respond = (request) => sleep(700).then(() => echo(request));
    const report = await cloud.start('narrow-canary', nextDay());
    expect(report).toMatchObject({ verdict: 'healthy', passed: 10 });
    expect(cloud.functions.invocations.some(({ event }) => event.run_id === report.run_id && event.shift > 0)).toBe(
      true,
    );
    expect(agent.requests).toHaveLength(10);
  });

  it('gives up on a case that no invocation is long enough for', async () => {
    cloud.functions.timeoutOf = (lambda) => (lambda.id.includes('Evaluate') ? 103 : lambda.Timeout);
    agent.respond = (request) => (request.json.prompt === 'say 4' ? never() : echo(request));
    expect(await cloud.start('narrow-canary', nextDay())).toMatchObject({ passed: 9, unscored: 1, agent_errors: 0 });
  });

  it('retries a throttled Lambda', async () => {
    let throttles = 8;
    cloud.beforeTask = (name) => {
      if (name === 'Evaluate' && throttles-- > 0)
        throw Object.assign(new Error('Rate exceeded'), { name: 'Lambda.TooManyRequestsException' });
    };
    expect(await cloud.start('narrow-canary', nextDay())).toMatchObject({ passed: 10 });
  });
});

describe('delivery at least once', () => {
  it('lets only one of two simultaneous executions call the agent', async () => {
    const time = nextDay();
    let release;
    const held = new Promise((resolve) => {
      release = resolve;
    });
    agent.respond = (request) => held.then(() => echo(request));
    const first = cloud.start('narrow-canary', time);
    await until(() => agent.requests.length > 0);
    expect(await cloud.start('narrow-canary', time)).toMatchObject({ next: 'nothing' });
    release();
    expect(await first).toMatchObject({ passed: 10 });
    expect(agent.requests).toHaveLength(10);
  });

  it('refuses a window that is yet to come', () =>
    expect(cloud.start('narrow-canary', '2999-01-01T00:00Z')).rejects.toThrow('in the future'));

  it('runs a crashed window again', async () => {
    const time = nextDay();
    cloud.beforeTask = (name) => {
      if (name === 'Evaluate') throw new Error('cannot start');
    };
    await expect(cloud.start('narrow-canary', time)).rejects.toThrow(/left open/);
    cloud.beforeTask = () => {};
    expect(await cloud.start('narrow-canary', time)).toMatchObject({ verdict: 'healthy', passed: 10 });
  });

  it('publishes a stored verdict once CloudWatch is back, without calling the agent again', async () => {
    const time = nextDay();
    const before = seenBy('narrow-page').length;
    agent.respond = wrong;
    cloud.aws.failure = ({ action }) =>
      action.startsWith('cloudwatch') && new ServiceError('InvalidParameterValueException', 'down');
    await expect(cloud.start('narrow-canary', time)).rejects.toThrow(/down/);
    cloud.aws.failure = () => undefined;
    await cloud.start('narrow-canary', time);
    await cloud.start('narrow-canary', time);
    expect(seenBy('narrow-page').slice(before)).toEqual([1]);
    expect(agent.requests).toHaveLength(10);
  });

  it('publishes nothing for a window that arrives after a newer one', async () => {
    const [older, newer] = [nextDay(), nextDay()];
    await cloud.start('narrow-canary', newer);
    const published = cloud.aws.monitoring.points.length;
    agent.respond = wrong;
    expect(await cloud.start('narrow-canary', older)).toMatchObject({ verdict: 'breached', late: true });
    expect(cloud.aws.monitoring.points).toHaveLength(published);
  });

  it('sends no heartbeat, and no pass rate, while our credentials are refused', async () => {
    agent.respond = () => ({ status: 403 });
    const published = cloud.aws.monitoring.points.length;
    expect(await cloud.start('narrow-canary', nextDay())).toMatchObject({ verdict: 'inconclusive' });
    expect(cloud.aws.monitoring.points.slice(published).map((point) => point.MetricName)).toEqual([
      'ScoredShare',
      'BreachStreak',
    ]);
  });
});

describe("users' modules, secrets and targets", () => {
  it('runs the same modules in Lambda as on a laptop', async () => {
    const deployed = await cloud.start('own-canary', nextDay());
    const local = await project.cli('run', '--suite', 'own', '--json');
    expect(deployed).toMatchObject({ passed: 9, failed: 1, evaluators: local.json.evaluators });
  });

  it('sends the secret to the agent, and puts it nowhere else', async () => {
    agent.respond = ({ headers }) => ({ status: 500, body: `bad header ${headers.authorization}` });
    await cloud.start('narrow-canary', nextDay());
    expect(agent.requests[0].headers.authorization).toBe(`Bearer ${TOKEN}`);
    expect(cloud.aws.s3.text()).toContain('bad header Bearer ****');
    expect(cloud.aws.s3.text() + cloud.functions.logs + JSON.stringify(filesUnder(assembly.folder))).not.toContain(
      TOKEN,
    );
  });

  it("deploys no path of the deployer's machine", () => {
    const code = assembly.all('Lambda::Function').map((lambda) => JSON.stringify(filesUnder(assembly.codeOf(lambda))));
    expect(code.filter((text) => text.includes(project.folder) || text.includes(process.cwd()))).toHaveLength(0);
  });

  it('may call an AgentCore runtime, as itself and as an assumed role', async () => {
    expect(await cloud.start('core-canary', nextDay())).toMatchObject({ passed: 2 });
    const runtime = cloud.aws['bedrock-agentcore'];
    expect(runtime.invocations.map(({ principal }) => principal)).toContain('theirs-seller');
    expect(runtime.openSessions.size).toBe(0);
  });

  it('may call a Bedrock Agent', async () => {
    const bedrock = await startBedrockAgent(({ inputText }) => [chunk(inputText)]);
    bedrock.isAllowed = cloud.aws.isAllowed;
    expect(await cloud.start('classic-canary', nextDay())).toMatchObject({ passed: 10 });
  });
});
