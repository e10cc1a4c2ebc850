import {
  BedrockAgentCoreClient,
  InvokeAgentRuntimeCommand,
  StopRuntimeSessionCommand,
} from '@aws-sdk/client-bedrock-agentcore';
import type { TargetOfType } from '../../core/config/target-schema';
import type { Question, Send, Target } from '../../core/run/target';
import { type Caller, type HeaderMap, headersOf } from '../identity/identities';
import { DEFAULT_HEADERS, type HttpCall, HttpClient } from '../targets/http-client';
import type { TargetContext } from '../targets/open';
import { PROMPT_BODY, placeholderValues, requestBody, requestHeaders, SESSION_HEADER } from '../targets/request';
import { readReply } from '../targets/response';
import { regionOfArn } from './arn';
import { rethrowAsFailure } from './failures';
import { RoleClients } from './role-clients';

const ACCEPT = 'application/json, text/event-stream';
const NO_SUCH_SESSION = 404;

/** Calls a runtime through the SDK, or over plain HTTPS when there is a bearer token, which the SDK cannot send. */
export function agentCoreTarget(config: TargetOfType<'agentcore'>, context: TargetContext): Target {
  const { runtime_arn: agentRuntimeArn, qualifier } = config;
  const region = regionOfArn(agentRuntimeArn);
  const clients = new RoleClients(region, (options) => new BedrockAgentCoreClient(options));
  const http = new HttpClient();
  const ownHeaders = headersOf(config, context.secrets);
  const { AWS_ENDPOINT_URL_BEDROCK_AGENTCORE, AWS_ENDPOINT_URL } = process.env;
  const endpoint =
    AWS_ENDPOINT_URL_BEDROCK_AGENTCORE || AWS_ENDPOINT_URL || `https://bedrock-agentcore.${region}.amazonaws.com`;

  const requestOf = async (question: Question): Promise<{ caller: Caller; headers: HeaderMap; body: string }> => {
    const caller = await context.callerOf(question.case);
    const values = placeholderValues(question, caller);
    const headers = { ...requestHeaders(ownHeaders, values), ...caller.headers };
    return { caller, headers, body: requestBody(config.body ?? PROMPT_BODY, values) };
  };

  const bearerCall = (action: string, question: Question, headers: HeaderMap, body: string): HttpCall => ({
    url: `${endpoint.replace(/\/$/, '')}/runtimes/${encodeURIComponent(agentRuntimeArn)}/${action}?${new URLSearchParams({ qualifier })}`,
    method: 'POST',
    headers: { ...DEFAULT_HEADERS, accept: ACCEPT, ...headers, [SESSION_HEADER]: question.session_id },
    body,
  });

  return {
    async prepare(question: Question): Promise<Send> {
      const { caller, headers, body } = await requestOf(question);
      if (headers.authorization) {
        return (signal) => http.ask(bearerCall('invocations', question, headers, body), caller, config.reply, signal);
      }
      const client = await clients.ready(caller.assume_role);
      const command = new InvokeAgentRuntimeCommand({
        agentRuntimeArn,
        qualifier,
        runtimeSessionId: question.session_id,
        contentType: 'application/json',
        accept: ACCEPT,
        payload: Buffer.from(body),
      });
      command.middlewareStack.add(
        (next) => (args) => {
          Object.assign((args.request as { headers: object }).headers, headers);
          return next(args);
        },
        { step: 'build' },
      );
      return async (abortSignal) => {
        const { response, contentType = '' } = await client.send(command, { abortSignal }).catch(rethrowAsFailure);
        return readReply(response as AsyncIterable<Uint8Array>, contentType, config.reply);
      };
    },

    // An idle session is billed for its memory for a quarter of an hour.
    async endSession(question: Question): Promise<void> {
      const { caller, headers } = await requestOf(question);
      if (headers.authorization) {
        const response = await http.send(bearerCall('stopruntimesession', question, headers, '{}'));
        const { statusCode = 0 } = response.resume();
        if (statusCode >= 300 && statusCode !== NO_SUCH_SESSION) throw new Error(`HTTP ${statusCode}`);
        return;
      }
      const client = await clients.ready(caller.assume_role);
      const command = new StopRuntimeSessionCommand({
        agentRuntimeArn,
        qualifier,
        runtimeSessionId: question.session_id,
      });
      await client.send(command).catch((error: Error) => {
        if (error.name !== 'ResourceNotFoundException') throw error;
      });
    },

    async close(): Promise<void> {
      await Promise.all([clients.close(), http.close()]);
    },
  };
}
