import type { TargetOfType } from '../../core/config/target-schema';
import { InputError, messageOf } from '../../core/errors';
import { AgentError, type Question, type Reply, type Send, type Target } from '../../core/run/target';
import type { Exchange } from '../../core/transcript/transcript';
import { isObject, type JsonObject } from '../../core/values';
import type { HeaderMap } from '../identity/identities';
import type { TargetContext } from './open';
import { replyOfDocument } from './reply';
import { failureOfStatus, refuseLargeReply } from './response';

export interface AgentContext {
  readonly session_id: string;
  readonly history: readonly Exchange[];
  readonly role?: string;
  readonly metadata?: JsonObject;
  readonly headers: HeaderMap;
  readonly session_attributes?: HeaderMap;
  /** The target's `options` in the config. */
  readonly options: JsonObject;
  /** Aborts at the timeout. */
  readonly signal: AbortSignal;
}

/** The default export of a module target. */
export type AgentFunction = (input: string, context: AgentContext) => string | Reply | Promise<string | Reply>;

/** The errors of model and HTTP clients carry a status, and a throttled agent is not a broken one. */
function failureOf(error: unknown): Error {
  const { status, statusCode, retryAfter } = isObject(error) ? error : ({} as JsonObject);
  if ((status ?? statusCode) === 429) return failureOfStatus(429, messageOf(error), retryAfter?.toString());
  return new AgentError(`the agent threw: ${messageOf(error)}`, { cause: error });
}

export async function moduleTarget(config: TargetOfType<'module'>, context: TargetContext): Promise<Target> {
  const { exported, hash } = await context.loadModule(config.module);
  if (typeof exported !== 'function') {
    throw new InputError(
      `${config.module}: not an agent. Export a function from the question to the answer as the default.`,
    );
  }
  const agent = exported as AgentFunction;

  return {
    fingerprint: hash,
    async prepare({ input, history, session_id, case: asked }: Question): Promise<Send> {
      const { headers, session_attributes } = await context.callerOf(asked);
      const given = { session_id, history, role: asked.role, metadata: asked.metadata, headers, session_attributes };
      return async (signal) => {
        let json: string;
        try {
          // Through JSON, as any other agent's reply, so that it can be stored and cannot change afterwards.
          json = JSON.stringify((await agent(input, { ...given, options: config.options ?? {}, signal })) ?? null);
        } catch (error) {
          throw failureOf(error);
        }
        refuseLargeReply(json.length);
        return replyOfDocument(JSON.parse(json));
      };
    },
  };
}
