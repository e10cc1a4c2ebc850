import { Agent, type Dispatcher, request } from 'undici';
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
const OUR_FAULTS = ['EMFILE', 'ENFILE', 'ENOMEM', 'ENOBUFS', 'EADDRNOTAVAIL', 'UND_ERR_INVALID_ARG', 'ERR_INVALID_URL'];

/** Calls an agent over HTTP. Redirects are not followed, since they would carry credentials elsewhere. */
export class HttpClient {
  // The suite's timeout is the only one.
  private readonly dispatcher = new Agent({ headersTimeout: 0, bodyTimeout: 0 });

  async send({ url, ...call }: HttpCall, signal?: AbortSignal): Promise<Dispatcher.ResponseData> {
    try {
      return await request(url, { ...call, signal, dispatcher: this.dispatcher });
    } catch (cause) {
      if (OUR_FAULTS.includes(codeOf(cause) ?? '')) throw cause;
      throw new AgentError(`the agent cannot be reached: ${messageOf(cause)}`, { cause });
    }
  }

  async ask(call: HttpCall, caller: Caller, mapping: ReplyMapping | undefined, signal: AbortSignal): Promise<Reply> {
    const { statusCode, headers, body } = await this.send(call, signal);
    if (statusCode < 300) return readReply(body, String(headers['content-type'] ?? ''), mapping);
    const failure = failureOfStatus(statusCode, await readWhole(body).catch(() => ''), headers['retry-after']);
    if (statusCode !== 401 || !caller.discardToken) throw failure;
    caller.discardToken();
    throw new TryLater(failure);
  }

  close(): Promise<void> {
    return this.dispatcher.destroy();
  }
}
