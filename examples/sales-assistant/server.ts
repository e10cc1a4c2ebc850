import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import type { Fault } from './faults';
import { answer, type SalesRequest } from './router';

export interface SalesServer {
  readonly port: number;
  /** The faults that are switched on. Assign to change them. */
  faults: readonly Fault[];
  close(): void;
}

type Messages = NonNullable<SalesRequest['messages']>;

const SESSIONS_KEPT = 1000;

/** Serves AgentCore Runtime's HTTP contract on loopback: `POST /invocations` and `GET /ping`. */
export async function startSalesAssistant(port: number = 0, faults: readonly Fault[] = []): Promise<SalesServer> {
  const sessions = new Map<unknown, Messages>();

  const respond = async (request: IncomingMessage): Promise<[number, unknown]> => {
    if (request.url === '/ping') return [200, { status: 'Healthy' }];
    if (request.url !== '/invocations' || request.method !== 'POST') return [404, { error: 'POST to /invocations' }];
    const asked = (await json(request).catch(() => undefined)) as SalesRequest | undefined;
    if (typeof asked?.prompt !== 'string') return [400, { error: 'send {"prompt": "..."}' }];

    const session = request.headers['x-amzn-bedrock-agentcore-runtime-session-id'];
    const messages = asked.messages ?? [...(sessions.get(session) ?? []), { role: 'user', content: asked.prompt }];
    if (session) sessions.set(session, messages);
    if (sessions.size > SESSIONS_KEPT) sessions.delete(sessions.keys().next().value);
    return [200, answer({ ...asked, messages }, running.faults)];
  };

  const server = createServer(async (request, response) => {
    const [status, body] = await respond(request).catch((error: Error) => [500, { error: error.message }] as const);
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  const running: SalesServer = {
    port: (server.address() as AddressInfo).port,
    faults,
    close: (): void => server.close().closeAllConnections(),
  };
  return running;
}
