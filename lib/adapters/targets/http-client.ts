import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import type { ReplyMapping } from '../../core/config/target-schema';
import { codeOf, messageOf } from '../../core/errors';
import { AgentError, type Reply, TryLater } from '../../core/run/target';
import type { Caller, HeaderMap } from '../identity/identities';
import { failureOfStatus, readReply, readWhole } from './response';

export interface HttpCall {
  readonly url: string;
  readonly method: 'POST' | 'PUT' | 'GET';
  readonly headers: HeaderMap;
  readonly body?: string;
}

export const DEFAULT_HEADERS: HeaderMap = {
  'content-type': 'application/json',
  accept: 'application/json, text/event-stream, */*',
  'user-agent': 'ninefold',
};

// Failures of our own machine or request, which say nothing about the agent.
const OUR_FAULTS = /^(EMFILE|ENFILE|ENOMEM|ENOBUFS|EADDRNOTAVAIL|ERR_INVALID_)/;

// Servers drop idle connections after as little as two seconds, and a call on a dropped one would look like a crash.
const POOLING = { keepAlive: true, timeout: 1000 };

/** Calls an agent over HTTP. Redirects are not followed, since they would carry credentials elsewhere. */
export class HttpClient {
  private readonly agents = { plain: new http.Agent(POOLING), secure: new https.Agent(POOLING) };

  send({ url, method, headers, body }: HttpCall, signal?: AbortSignal): Promise<IncomingMessage> {
    const [{ request }, agent] = /^https:/i.test(url) ? [https, this.agents.secure] : [http, this.agents.plain];
    return new Promise((resolve, reject) => {
      request(url, { method, headers, agent, signal }, resolve).on('error', reject).end(body);
    });
  }

  async ask(call: HttpCall, caller: Caller, mapping: ReplyMapping | undefined, signal: AbortSignal): Promise<Reply> {
    const response = await this.send(call, signal).catch((cause: unknown) => {
      if (OUR_FAULTS.test(codeOf(cause) ?? '')) throw cause;
      throw new AgentError(`the agent cannot be reached: ${messageOf(cause)}`, { cause });
    });
    const { statusCode = 0, headers } = response;
    if (statusCode < 300) return readReply(response, headers['content-type'] ?? '', mapping);
    const failure = failureOfStatus(statusCode, await readWhole(response).catch(() => ''), headers['retry-after']);
    if (statusCode !== 401 || !caller.discardToken) throw failure;
    caller.discardToken();
    throw new TryLater(failure);
  }

  async close(): Promise<void> {
    for (const agent of Object.values(this.agents)) agent.destroy();
  }
}
