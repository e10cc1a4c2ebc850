import { ServiceError, startAws } from '../stand-ins/aws';
import { chunk, startBedrockAgent, step } from '../stand-ins/bedrock-agent';
import { echo, eventStream, jsonReply, never } from '../stand-ins/http';
import { AgentCore, Lambda, SecretsManager, Sts } from '../stand-ins/small-services';
import { echoCases, Project } from '../support/project';

const RUNTIME = 'arn:aws:bedrock-agentcore:eu-west-1:123456789012:runtime/sales-abc';
const SELLER = { assume_role: { role_arn: 'arn:aws:iam::999999999999:role/seller', external_id: 'shared-id' } };

const ask = (target, suite, cases = echoCases(1)) => Project.withSuite(target, cases, suite).run();
const failing =
  (...error) =>
  () => {
    throw new ServiceError(...error);
  };

describe('an AgentCore runtime', () => {
  const target = { type: 'agentcore', runtime_arn: RUNTIME, qualifier: 'live', retries: 1 };
  const start = async (respond, token) => {
    const runtime = new AgentCore(respond, token);
    const aws = await startAws({
      'bedrock-agentcore': runtime,
      sts: new Sts(),
      secretsmanager: new SecretsManager({ jwt: 'a.jwt.token' }),
    });
    return { aws, runtime };
  };

  it("is called at its endpoint in its ARN's Region, and its sessions are stopped", async () => {
    const { runtime } = await start(echo);
    expect((await ask({ ...target, headers: { 'x-custom': 'yes' } }, {}, echoCases(3))).summary.passed).toBe(3);
    expect(runtime.invocations[0]).toMatchObject({
      arn: RUNTIME,
      qualifier: 'live',
      region: 'eu-west-1',
      headers: { 'x-custom': 'yes' },
    });
    expect(runtime.openSessions.size).toBe(0);
  });

  it('is called and stopped with a bearer token from Secrets Manager', async () => {
    const { runtime } = await start(echo, 'a.jwt.token');
    expect((await ask({ ...target, bearer_token: '${secretsmanager:jwt}' })).result.status).toBe('pass');
    expect(runtime.invocations[0]).toMatchObject({ arn: RUNTIME, qualifier: 'live' });
    expect(runtime.openSessions.size).toBe(0);
    await expect(ask({ ...target, bearer_token: '${secretsmanager:jwtt}' })).rejects.toMatchObject({
      name: 'InputError',
    });
  });

  it('is called as a role in another account, which is assumed once', async () => {
    const { aws, runtime } = await start(echo);
    await ask(target, { identities: { seller: SELLER } }, echoCases(4, { role: 'seller' }));
    expect(runtime.invocations.map(({ principal }) => principal)).toEqual(Array(4).fill('seller'));
    expect(aws.sts.assumed).toMatchObject([{ RoleArn: SELLER.assume_role.role_arn, ExternalId: 'shared-id' }]);
  });

  it('is not blamed for a role that cannot be assumed', async () => {
    const { aws, runtime } = await start(echo);
    aws.isAllowed = ({ action }) => action !== 'sts:AssumeRole';
    expect((await ask(target, { identities: { default: SELLER } })).result.status).toBe('unscored');
    expect(runtime.invocations).toEqual([]);
  });

  it.each([
    [
      'a crash in mid-stream',
      () => eventStream('data: "say 0"\n\ndata: {"error":"boom","error_type":"ValueError"}\n\n'),
      'agent_error',
      1,
    ],
    ['its own error', failing('RuntimeClientError', 'status 500', 424), 'agent_error', 1],
    ['a hang', never, 'agent_error', 1],
    ["the service's error", failing('InternalServerException', 'oops', 500), 'agent_error', 2],
    ['throttling', failing('ThrottlingException', 'slow down', 429), 'unscored', 2],
    ['a full quota', failing('ServiceQuotaExceededException', 'sessions', 402), 'unscored', 2],
    ['a refusal', failing('AccessDeniedException', 'no', 403), 'unscored', 1],
  ])('after %s has its session stopped too', async (_, respond, status, calls) => {
    const { runtime } = await start(respond);
    expect((await ask({ ...target, timeout_seconds: respond === never ? 1 : 60 })).result.status).toBe(status);
    expect([runtime.invocations.length, runtime.openSessions.size]).toEqual([calls, 0]);
  });
});

describe('a Bedrock Agent', () => {
  const target = {
    type: 'bedrock-agent',
    agent_id: 'AGENT1',
    alias_id: 'ALIAS1',
    retries: 0,
    session_attributes: { app: 'evals' },
  };
  const usage = (inputTokens) =>
    step({ modelInvocationOutput: { metadata: { usage: { inputTokens, outputTokens: 5 } } } });

  it('has its trace read into tool calls and tokens', async () => {
    const parameters = [
      { name: 'account', type: 'string', value: '007' },
      { name: 'year', type: 'integer', value: '2026' },
    ];
    const aws = await startBedrockAgent(() => [
      usage(100),
      step({ invocationInput: { traceId: 't1', actionGroupInvocationInput: { function: 'get_revenue', parameters } } }),
      step({ invocationInput: { traceId: 't2', knowledgeBaseLookupInput: { text: 'policy', knowledgeBaseId: 'KB' } } }),
      step({
        observation: {
          traceId: 't2',
          knowledgeBaseLookupOutput: { retrievedReferences: [{ content: { text: 'rule' } }] },
        },
      }),
      step({ observation: { traceId: 't1', actionGroupInvocationOutput: { text: '410.08' } } }),
      usage(200),
      chunk('say '),
      chunk('0'),
    ]);
    const { result } = await ask(target, { identities: { default: { session_attributes: { territory: 'east' } } } });
    expect(result).toMatchObject({
      status: 'pass',
      usage: { input_tokens: 300, output_tokens: 10 },
      versions: { code: '7' },
      tool_calls: [
        { name: 'get_revenue', input: { account: '007', year: 2026 }, output: '410.08' },
        { name: 'knowledge_base', output: [{ text: 'rule' }] },
      ],
    });
    expect(aws.requests[0].json.sessionState.sessionAttributes).toEqual({ app: 'evals', territory: 'east' });
  });

  it.each([
    [{ trace: { trace: { failureTrace: { failureReason: 'no model' } } } }, 'agent_error'],
    [{ dependencyFailedException: { message: 'the Lambda failed' } }, 'agent_error'],
    [{ throttlingException: { message: 'slow down' } }, 'unscored'],
    [{ returnControl: { invocationId: '1', invocationInputs: [] } }, 'unscored'],
  ])('that streams %j after a right answer is %s', async (event, status) => {
    await startBedrockAgent(() => [chunk('say 0'), event]);
    expect((await ask(target)).result.status).toBe(status);
  });
});

describe('a Lambda function', () => {
  it.each([
    ['text', ({ prompt }) => prompt, 'pass'],
    ['an object', ({ prompt }) => ({ output: prompt }), 'pass'],
    ['an API Gateway reply', ({ prompt }) => ({ statusCode: 200, body: JSON.stringify({ output: prompt }) }), 'pass'],
    ['an API Gateway error', () => ({ statusCode: 500, body: 'say 0' }), 'agent_error'],
    ['a throw', () => Promise.reject(new Error('say 0')), 'agent_error'],
    ['nothing', () => undefined, 'agent_error'],
    ['a deleted function', failing('ResourceNotFoundException', 'gone', 404), 'agent_error'],
    ['throttling', failing('TooManyRequestsException', 'rate', 429), 'unscored'],
  ])('that gives %s is a %s', async (_, handler, status) => {
    await startAws({
      lambda: new Lambda((name, event) => (name === 'agent:live' ? handler(event) : 'wrong function')),
    });
    expect((await ask({ type: 'lambda', function: 'agent:live', retries: 0 })).result.status).toBe(status);
  });
});

it('an HTTP target signs its requests as the assumed role', async () => {
  const handle = ({ principal, region, json }) => jsonReply(`${principal} ${region} ${json.prompt}`);
  const aws = await startAws({ 'execute-api': { handle }, sts: new Sts() });
  const target = {
    type: 'http',
    url: `${aws.url}/prod/ask?a=1`,
    sigv4: { service: 'execute-api', region: 'eu-west-1' },
  };
  const { result } = await ask(target, { identities: { default: SELLER } }, echoCases(3));
  expect(result.output).toMatch(/^seller eu-west-1 say/);
  expect(aws.sts.assumed).toHaveLength(1);
});
