import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { replyOfEvents } from '../../lib/adapters/targets/event-stream';
import { echo, eventStream, jsonReply, never, serve } from '../stand-ins/http';
import { echoCases, filesUnder, Project } from '../support/project';

const SESSION = 'x-amzn-bedrock-agentcore-runtime-session-id';

async function ask(respond, { target = {}, cases = echoCases(1), suite, rest, options } = {}) {
  const agent = await serve(respond);
  const project = Project.withSuite(
    { ...agent.target, ...(typeof target === 'function' ? target(agent) : target) },
    cases,
    suite,
    rest,
  );
  return { agent, project, ...(await project.run(options)) };
}

describe('requests', () => {
  it('post the prompt, with a fresh and marked session for each trial', async () => {
    const { agent, results } = await ask(echo, { options: { trials: 3 } });
    expect(agent.requests.map(({ method, json }) => [method, json])).toEqual(
      Array(3).fill(['POST', { prompt: 'say 0' }]),
    );
    const sessions = agent.requests.map(({ headers }) => headers[SESSION]);
    expect(new Set(sessions)).toEqual(new Set(results.map((result) => result.session_id)));
    expect(new Set(sessions).size).toBe(3);
    expect(sessions[0]).toMatch(/^ninefold-.{36}$/);
  });

  it('keep one session through a conversation, and check each turn', async () => {
    const turns = [{ input: 'one', expected: { equals: 'uno' } }, 'two'];
    const target = { body: { prompt: '{{input}}', chat: '{{messages}}' } };
    const { agent, result } = await ask(echo, { target, cases: [{ turns, expected: { equals: 'two' } }] });
    expect(agent.requests[1].headers[SESSION]).toBe(agent.requests[0].headers[SESSION]);
    expect(agent.requests[1].json.chat.map(({ content }) => content)).toEqual(['one', 'one', 'two']);
    expect(result).toMatchObject({
      status: 'fail',
      history: [{ output: 'one' }],
      verdicts: [{ reason: 'turn 1: expected to equal "uno"' }],
    });
  });

  it("check a turn's tools against that turn's calls", async () => {
    const respond = ({ json }) => jsonReply({ output: 'ok', tool_calls: json.prompt === 'one' ? ['lookup'] : [] });
    const cases = [[], ['lookup']].map((tools, id) => ({ id, turns: ['one', 'two'], expected: { tools } }));
    expect((await ask(respond, { cases, suite: { concurrency: 1 } })).results.map(({ status }) => status)).toEqual([
      'pass',
      'fail',
    ]);
  });

  it("keep a question's text as text in the body and the address", async () => {
    const input = '", "admin": true, "x": "${HOME} {{role}} &a=b $& /../';
    const target = ({ url }) => ({
      url: `${url}/ask?q={{input}}`,
      body: '{"prompt": "Q: {{input}}", "team": "{{metadata.team}}"}',
    });
    const { agent } = await ask(echo, { target, cases: [{ input, metadata: { team: 7 } }] });
    expect(agent.requests[0].json).toEqual({ prompt: `Q: ${input}`, team: 7 });
    expect([...agent.requests[0].url.searchParams]).toEqual([['q', input]]);
  });

  it('stay within the concurrency, and use all of it', async () => {
    const { agent } = await ask((request) => sleep(60).then(() => echo(request)), {
      cases: echoCases(20),
      suite: { concurrency: 5 },
    });
    expect(agent.mostActive).toBe(5);
  });
});

describe('replies', () => {
  const sse = (...events) => eventStream(events.map((event) => `${event}\n\n`).join(''));

  it.each([
    ['text', { body: 'say 0' }],
    ['a JSON string', jsonReply('say 0')],
    ['response', jsonReply({ response: 'say 0' })],
    ['result, sent as text', { body: '{"result": "say 0"}' }],
    ['a message', jsonReply({ result: { role: 'assistant', content: [{ text: 'say ' }, { text: '0' }] } })],
    ['quoted events', sse('data: "say"', ': ping', 'data: " 0"')],
    ['bare events', sse('data: say ', 'event: status\ndata: thinking', 'data: 0', 'data: [DONE]')],
    ['a last event left open', eventStream('data: "say 0"')],
    [
      'OpenAI deltas',
      sse(...['say', ' 0'].map((content) => `data: ${JSON.stringify({ choices: [{ delta: { content } }] })}`)),
    ],
    [
      'pieces sent twice',
      sse('data: {"event":{"contentBlockDelta":{"delta":{"text":"say 0"}}}}', 'data: {"data":"say 0"}'),
    ],
    ['pieces and then the whole', sse('data: "say"', 'data: " 0"', 'data: {"output":"say 0"}')],
    ['a tool result among pieces', sse('data: {"type":"tool_result","result":"$1"}', 'data: {"text":"say 0"}')],
    [
      'asides as text',
      sse(
        'event: tool_output\ndata: $1',
        'event: reasoning_delta\ndata: "hm"',
        'data: {"role":"tool","content":"$1"}',
        'data: "say 0"',
      ),
    ],
    ['a draft and then the answer', sse('data: {"output":"say 1"}', 'data: {"output":"say 0"}')],
    [
      'a list of messages',
      jsonReply([
        { role: 'tool', content: '$1' },
        { role: 'assistant', content: 'say 0' },
      ]),
    ],
    ['JSON lines', { headers: { 'content-type': 'application/x-ndjson' }, body: '{"delta":"say"}\n{"delta":" 0"}\n' }],
  ])('are read from %s', async (_, reply) => {
    expect((await ask(() => reply)).result).toMatchObject({ status: 'pass', output: 'say 0' });
  });

  it('are the same wherever a stream is cut into chunks', () =>
    fc.assert(
      fc.asyncProperty(
        fc.array(fc.string({ minLength: 1 }), { minLength: 1 }),
        fc.integer({ min: 1, max: 9 }),
        async (pieces, size) => {
          const stream = pieces.map((piece) => `data: ${JSON.stringify(piece)}\r\n\r\n`).join('');
          expect((await replyOfEvents(stream.match(new RegExp(`.{1,${size}}`, 'gs')))).output).toBe(pieces.join(''));
        },
      ),
    ));

  it('are mapped, and priced from the config', async () => {
    const message = { content: 'say 0', tool_calls: [{ function: { name: 'find', arguments: '{"q":1}' } }] };
    const reply = () =>
      jsonReply({ model: 'm1', choices: [{ message }], usage: { prompt_tokens: 1000, completion_tokens: 100 } });
    const target = { reply: { output: 'choices[0].message.content', tool_calls: 'choices[0].message.tool_calls' } };
    const { result } = await ask(reply, { target, rest: { prices: { m1: { input: 3, output: 15 } } } });
    expect(result).toMatchObject({
      status: 'pass',
      tool_calls: [{ name: 'find', input: { q: 1 } }],
      cost_usd: 0.0045,
      versions: { model: 'm1' },
    });
    expect((await ask(reply, { target })).summary).toMatchObject({ tokens: { input: 1000 }, cost: null });
  });

  const cutOff = (_, response) =>
    void response.writeHead(200, eventStream().headers).write('data: "say 0"\n\n', () => response.destroy());
  const endless = (_, response) => {
    const write = () => response.destroyed || response.write('x'.repeat(1 << 20), write);
    write();
  };

  it.each([
    ['HTTP 500', () => ({ status: 500, body: 'boom' }), 'agent_error', /HTTP 500: boom/],
    ['HTTP 404', () => ({ status: 404 }), 'agent_error', /HTTP 404/],
    ['a redirect', () => ({ status: 307, headers: { location: '/other' } }), 'agent_error', /HTTP 307/],
    ['HTTP 401', () => ({ status: 401 }), 'unscored', /credentials/],
    ['HTTP 403', () => ({ status: 403 }), 'unscored', /credentials/],
    ['an error inside HTTP 200', () => jsonReply({ error: 'no model' }), 'agent_error', /no model/],
    [
      'an error beside an apology',
      () => jsonReply({ output: 'Sorry', error: 'no database' }),
      'agent_error',
      /no database/,
    ],
    ['half an event', () => sse('data: "say 0"', 'data: {"error":"cra'), 'agent_error', /broken JSON/],
    ['nothing', () => ({}), 'agent_error', /empty/],
    ['a null output', () => jsonReply({ output: null }), 'agent_error', /empty/],
    ['broken JSON', () => ({ ...jsonReply(0), body: '{"output": "say 0' }), 'agent_error', /broken JSON/],
    ['an unknown shape', () => jsonReply({ answer: 'say 0' }), 'unscored', /only: answer.*reply\.output/],
    [
      'a crash as data',
      () => sse('data: "say 0"', 'data: {"error":"boom","error_type":"KeyError"}'),
      'agent_error',
      /KeyError: boom/,
    ],
    ['a crash as an event', () => sse('data: say 0', 'event: error\ndata: boom'), 'agent_error', /boom/],
    ['a cut connection', cutOff, 'agent_error', /broke off/],
    ['an endless body', endless, 'agent_error', /larger than 16 MiB/],
  ])('of %s count once, against the right side', async (_, respond, status, error) => {
    const { agent, result } = await ask(respond);
    expect(result).toMatchObject({ status, error: expect.stringMatching(error), verdicts: [] });
    expect(agent.requests).toHaveLength(1);
  });

  it.each([
    ['never comes', never],
    ['never ends', (_, response) => void response.writeHead(200, eventStream().headers).write('data: "say 0"\n\n')],
  ])('time out when the answer %s', async (_, respond) => {
    const { result } = await ask(respond, { target: { timeout_seconds: 0.3 } });
    expect(result).toMatchObject({ status: 'agent_error', error: 'no answer within 0.3 s', latency_ms: 300 });
  });
});

describe('backoff', () => {
  it.each([
    [429, () => '1'],
    [503, () => new Date(Date.now() + 2100).toUTCString()],
  ])('waits out the Retry-After of a %d', async (status, retryAfter) => {
    const replies = [() => ({ status, headers: { 'retry-after': retryAfter() } }), echo];
    const { agent, result } = await ask((request) => replies.shift()(request));
    expect(result.status).toBe('pass');
    expect(agent.requests[1].at - agent.requests[0].at).toBeGreaterThanOrEqual(1000);
  });

  it('leaves a case unscored when throttling outlasts it', async () => {
    const { agent, result } = await ask(() => ({ status: 429 }), { target: { retries: 2 } });
    expect([result.status, agent.requests.length]).toEqual(['unscored', 3]);
  });

  it('does not come back early when told to wait for long', async () => {
    const { agent, result } = await ask(() => ({ status: 429, headers: { 'retry-after': '3600' } }));
    expect([result.status, agent.requests.length]).toEqual(['unscored', 1]);
  });
});

describe('identities', () => {
  it("are chosen by the case's role", async () => {
    const identities = { default: { headers: { 'X-User': 'anyone' } }, rep: { headers: { 'X-User': 'rep' } } };
    const cases = [{ input: 'a' }, { input: 'b', role: 'rep' }];
    const { agent } = await ask(echo, {
      cases,
      target: { headers: { 'x-user': 'none', 'X-App': 'evals' } },
      suite: { identities, concurrency: 1 },
    });
    expect(agent.requests.map(({ headers }) => `${headers['x-user']} ${headers['x-app']}`)).toEqual([
      'anyone evals',
      'rep evals',
    ]);
  });

  async function withOAuth(expires_in, respond, suite) {
    const issuer = await serve(({ headers }) =>
      headers.authorization === `Basic ${btoa('app:app-secret')}`
        ? jsonReply({ access_token: `token-number-${issuer.requests.length}`, expires_in })
        : jsonReply({ error: 'invalid_client' }, 400),
    );
    const oauth = {
      token_url: issuer.url,
      client_id: 'app',
      client_secret: suite?.secret ?? 'app-secret',
      scope: 'ask',
    };
    return {
      issuer,
      ...(await ask(respond, {
        cases: echoCases(4),
        suite: { identities: { default: { oauth } }, concurrency: suite?.concurrency },
      })),
    };
  }

  it('share one OAuth token while it lasts', async () => {
    const { issuer, summary } = await withOAuth(3600, echo);
    expect(issuer.requests.map(({ bytes }) => String(bytes))).toEqual(['grant_type=client_credentials&scope=ask']);
    expect(summary.passed).toBe(4);
  });

  it('renew a token that is about to expire', async () => {
    const { agent } = await withOAuth(0.05, (request) => sleep(60).then(() => echo(request)), { concurrency: 1 });
    expect(agent.requests.map(({ headers }) => headers.authorization.at(-1))).toEqual(['1', '2', '3', '4']);
  });

  it('renew a token that is turned down', async () => {
    const { issuer, summary } = await withOAuth(3600, (request) =>
      request.headers.authorization.endsWith('1') ? { status: 401 } : echo(request),
    );
    expect([summary.passed, issuer.requests.length]).toEqual([4, 2]);
  });

  it('do not blame the agent for a failed login', async () => {
    const { agent, summary } = await withOAuth(3600, echo, { secret: 'stale-secret' });
    expect([summary.unscored, agent.requests.length]).toEqual([4, 0]);
  });

  it('are masked in keys, and where a quotation cuts them short', async () => {
    process.env.AGENT_KEY = `sk-${'abcdefghij'.repeat(30)}`;
    const cases = [{ input: 'q', expected: { tools: [{ name: 'get', input: { key: 'other' } }] } }];
    const leak = ({ headers: { 'x-key': key } }) =>
      jsonReply({ output: 'a', tool_calls: [{ name: 'get', input: { key }, output: { [key]: 1 } }] });
    const { result } = await ask(leak, { cases, target: { headers: { 'x-key': '${AGENT_KEY}' } } });
    expect(result.status).toBe('fail');
    expect(JSON.stringify(result)).not.toContain('abcdefghij');
  });

  it('are masked wherever an agent echoes them, after the leak has failed its check', async () => {
    process.env.AGENT_KEY = 'k3y+with/signs';
    const cases = [{ input: 'q', expected: { not_contains: 'k3y' } }];
    const leak = ({ headers: { 'x-key': key } }) =>
      jsonReply({ output: `it is ${key}`, tool_calls: [{ name: 'get', input: { url: encodeURIComponent(key) } }] });
    const { project, result } = await ask(leak, { cases, target: { headers: { 'x-key': '${AGENT_KEY}' } } });
    expect(result).toMatchObject({ status: 'fail', output: 'it is **************' });
    expect(JSON.stringify(filesUnder(project.store))).not.toMatch(/k3y.{1,3}with/);
  });
});
