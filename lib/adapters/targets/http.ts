import { fillText } from '../../core/config/placeholders';
import type { TargetOfType } from '../../core/config/target-schema';
import { InputError } from '../../core/errors';
import type { Question, Send, Target } from '../../core/run/target';
import { shortHash } from '../../core/values';
import { headersOf } from '../identity/identities';
import { DEFAULT_HEADERS, type HttpCall, HttpClient } from './http-client';
import type { TargetContext } from './open';
import { PROMPT_BODY, placeholderValues, requestBody, requestHeaders, SESSION_HEADER } from './request';

export async function httpTarget(config: TargetOfType<'http'>, context: TargetContext): Promise<Target> {
  const address = config.url.replace(/\{\{.*?\}\}/g, 'x');
  if (!/^https?:/i.test(address) || !URL.canParse(address)) {
    throw new InputError("the target's url is not an http:// or https:// address. Check it, and its variables.");
  }
  const { method = 'POST', sigv4 } = config;
  const client = new HttpClient();
  const ownHeaders = { ...DEFAULT_HEADERS, ...headersOf(config, context.secrets) };
  const sign = sigv4 && (await import('../aws/sigv4')).createSigner(sigv4);

  return {
    fingerprint: shortHash(config.url.replace(/\?.*|(?<=\/\/)[^/]*@/g, '')),
    async prepare(question: Question): Promise<Send> {
      const caller = await context.callerOf(question.case);
      const values = placeholderValues(question, caller);
      const headers = {
        [SESSION_HEADER]: question.session_id,
        ...requestHeaders(ownHeaders, values),
        ...caller.headers,
      };
      const unsigned: HttpCall = {
        url: fillText(config.url, values, encodeURIComponent),
        method,
        headers,
        body:
          method === 'GET' ? undefined : requestBody(config.body ?? PROMPT_BODY, values, ownHeaders['content-type']),
      };
      const call = sign ? await sign(unsigned, caller.assume_role) : unsigned;
      return (signal) => client.ask(call, caller, config.reply, signal);
    },
    close: () => client.close(),
  };
}
