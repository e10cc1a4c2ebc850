import { InvokeCommand, LambdaClient } from '@aws-sdk/client-lambda';
import type { ReplyMapping, TargetOfType } from '../../core/config/target-schema';
import { AgentError, type Question, type Reply, type Send, type Target } from '../../core/run/target';
import { asText, isObject, parseJson, valueAt } from '../../core/values';
import type { TargetContext } from '../targets/open';
import { replyOfDocument, replyOfText } from '../targets/reply';
import { placeholderValues, requestBody } from '../targets/request';
import { failureOfStatus } from '../targets/response';
import { regionOfArn } from './arn';
import { rethrowAsFailure } from './failures';
import { RoleClients } from './role-clients';

const DEFAULT_EVENT = {
  prompt: '{{input}}',
  session_id: '{{session_id}}',
  messages: '{{messages}}',
  session_attributes: '{{session_attributes}}',
};

/** A function that was written for API Gateway wraps its reply in a status and a body. */
function replyOfPayload(text: string, mapping?: ReplyMapping): Reply {
  const payload = parseJson(text);
  if (!isObject(payload) || typeof payload.statusCode !== 'number') {
    return payload === undefined ? { output: text } : replyOfDocument(payload, mapping);
  }
  const body = asText(payload.body ?? '');
  const decoded = payload.isBase64Encoded ? Buffer.from(body, 'base64').toString() : body;
  const headers = new Headers(isObject(payload.headers) ? (payload.headers as Record<string, string>) : {});
  if (payload.statusCode >= 300)
    throw failureOfStatus(payload.statusCode, decoded, headers.get('retry-after') ?? undefined);
  return replyOfText(decoded, headers.get('content-type') ?? 'application/json', mapping);
}

export function lambdaTarget(config: TargetOfType<'lambda'>, context: TargetContext): Target {
  const region = regionOfArn(config.function) ?? config.region ?? context.region;
  const clients = new RoleClients(region, (options) => new LambdaClient(options));
  return {
    async prepare(question: Question): Promise<Send> {
      const caller = await context.callerOf(question.case);
      const client = await clients.ready(caller.assume_role);
      const event = requestBody(config.body ?? DEFAULT_EVENT, placeholderValues(question, caller));
      const command = new InvokeCommand({ FunctionName: config.function, Payload: Buffer.from(event) });
      return async (abortSignal) => {
        const { Payload, FunctionError } = await client.send(command, { abortSignal }).catch(rethrowAsFailure);
        const text = Payload?.transformToString() ?? '';
        if (FunctionError)
          throw new AgentError(`the function failed: ${valueAt(parseJson(text), 'errorMessage') ?? text}`);
        return replyOfPayload(text, config.reply);
      };
    },
    close: () => clients.close(),
  };
}
