import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { parseJson } from '../../lib/core/values';
import { atEnd } from '../support/cleanup';

export const jsonReply = (value, status = 200, headers = {}) => ({
  status,
  headers: { 'content-type': 'application/json', ...headers },
  body: JSON.stringify(value),
});

export const eventStream = (body) => ({ headers: { 'content-type': 'text/event-stream' }, body });

export const never = () => new Promise(() => {});

/** A loopback server. `respond` returns `{status, headers, body}`, or nothing if it has answered by itself. */
export async function serve(respond, create = createServer) {
  const sockets = new Set();
  const served = { requests: [], active: 0, mostActive: 0, respond };
  const server = create(async (incoming, response) => {
    const bytes = await buffer(incoming).catch(() => Buffer.alloc(0));
    const url = new URL(incoming.url, 'http://127.0.0.1');
    const request = {
      method: incoming.method,
      url,
      headers: incoming.headers,
      bytes,
      json: parseJson(String(bytes)),
      at: Date.now(),
    };
    served.requests.push(request);
    served.mostActive = Math.max(served.mostActive, ++served.active);
    const reply = await served.respond(request, response);
    served.active -= 1;
    if (reply) response.writeHead(reply.status ?? 200, reply.headers).end(reply.body);
  });
  server.on('connection', (socket) => sockets.add(socket));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => {
    server.close();
    for (const socket of sockets) socket.destroy();
  };
  atEnd(close);
  const { port } = server.address();
  const url = `http://127.0.0.1:${port}`;
  return Object.assign(served, { port, url, close, target: { type: 'http', url: `${url}/invocations` } });
}

export const echo = ({ json }) => jsonReply({ output: json.prompt });
export const wrong = () => jsonReply({ output: 'something else' });
