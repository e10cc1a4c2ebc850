import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { FolderStore } from '../lib/adapters/local/folder-store';
import { verdictKey } from '../lib/core/canary/history';
import { MINUTE_MS, slotAt, WINDOW_MINUTES, WINDOWS_PER_DAY } from '../lib/core/canary/slots';
import { createRecord, jsonLines } from '../lib/core/store/records';
import { type Measure, measure, ninefold, node, ROOT, report, SCRATCH, scratchFile } from './measure';
import { measurePromptfoo } from './promptfoo';

const [CASES, CONCURRENCY, AGENT_MS] = [1000, 32, 50];

function bareClient(url: string): string {
  return `
    const { request, Agent } = require('node:http');
    const agent = new Agent({ keepAlive: true });
    const ask = (n) => new Promise((done) =>
      request('${url}', { method: 'POST', agent }, (reply) => reply.resume().on('end', done)).end(JSON.stringify({ prompt: 'say ' + n })));
    let next = 0;
    Promise.all(Array.from({ length: ${CONCURRENCY} }, async () => { while (next < ${CASES}) await ask(next++); })).then(() => agent.destroy());`;
}

/** A breached window, which is the kind that reads history, with `days` of breached windows behind it. */
async function measureWindow(config: string, suite: string, days: number): Promise<Measure> {
  const store = new FolderStore(join(SCRATCH, '.ninefold'));
  const timeOf = (window: number): Date => new Date(Date.UTC(2025, 0, 1) + window * WINDOW_MINUTES * MINUTE_MS);
  const windows = days * WINDOWS_PER_DAY;
  for (let window = 0; window < windows; window++) {
    const slot = slotAt('canary', timeOf(window));
    await createRecord(store, verdictKey(suite, slot), {
      slot_number: slot.number,
      verdict: 'breached',
      streak: 1,
      page: false,
    });
  }
  const measures: Measure[] = [];
  for (let window = windows; window < windows + 5; window++) {
    const command = ninefold('canary', '--config', config, '--suite', suite, '--at', timeOf(window).toISOString());
    measures.push(await measure(command, { repeats: 1, exitCode: 1 }));
  }
  return measures.sort((a, b) => a.seconds - b.seconds)[2] as Measure;
}

export async function benchLive(promptfoo: string | undefined): Promise<void> {
  const server = createServer(async (request, response) => {
    const [body] = await Promise.all([text(request), sleep(AGENT_MS)]);
    response.setHeader('content-type', 'application/json').end(JSON.stringify({ output: JSON.parse(body).prompt }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/invocations`;

  const inputs = Array.from({ length: CASES }, (_, n) => `say ${n}`);
  const golden = scratchFile(
    'golden.jsonl',
    jsonLines(inputs.map((input) => ({ input, expected: { contains: input } }))),
  );
  const failing = scratchFile(
    'failing.jsonl',
    jsonLines(inputs.map((input) => ({ input, expected: { contains: 'other' } }))),
  );
  const defaults = {
    target: { type: 'http', url },
    evaluators: ['expected'],
    concurrency: CONCURRENCY,
    golden: failing,
  };
  const config = scratchFile(
    'live.yaml',
    JSON.stringify({ defaults, suites: [{ name: 'live', golden }, { name: 'new' }, { name: 'old' }] }),
  );

  const bare = ['a bare client', await measure(node('-e', bareClient(url)))] as const;
  const provider = {
    id: 'http',
    config: { url, method: 'POST', body: { prompt: '{{prompt}}' }, transformResponse: 'json.output' },
  };
  const tests = inputs.map((input) => ({ vars: { input }, assert: [{ type: 'contains', value: input }] }));
  const peer = [
    'promptfoo',
    await measurePromptfoo(promptfoo, { providers: [provider], tests }, '-j', String(CONCURRENCY)),
  ] as const;
  const work = `1,000 HTTP cases at ${AGENT_MS} ms, ${CONCURRENCY} at once`;
  report(
    `${work}: command`,
    await measure(ninefold('run', '--config', config, '--suite', 'live', '--json')),
    bare,
    peer,
  );
  const library = `const { loadConfig, run } = require(${JSON.stringify(join(ROOT, 'dist/lib'))});
    loadConfig({ file: 'live.yaml' }).then((config) => run({ config, suites: ['live'] }));`;
  report(`${work}: library`, await measure(node('-e', library)), bare, peer);

  const first = await measureWindow(config, 'new', 0);
  report('A window with a year of history', await measureWindow(config, 'old', 365), ['the first window', first]);
  server.close();
}
