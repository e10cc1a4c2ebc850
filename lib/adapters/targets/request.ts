import { fillTemplate, fillText, type PlaceholderValues } from '../../core/config/placeholders';
import type { Question } from '../../core/run/target';
import { parseJson } from '../../core/values';
import type { Caller, HeaderMap } from '../identity/identities';

export const SESSION_HEADER = 'x-amzn-bedrock-agentcore-runtime-session-id';
export const PROMPT_BODY = { prompt: '{{input}}' };

/** What a request may say of a question. It never includes the expected answer. */
export function placeholderValues(question: Question, caller: Caller): PlaceholderValues {
  const earlier = question.history.flatMap(({ input, output }) => [
    { role: 'user', content: input },
    { role: 'assistant', content: output },
  ]);
  return {
    input: question.input,
    messages: [...earlier, { role: 'user', content: question.input }],
    session_id: question.session_id,
    case_id: question.case.id,
    role: question.case.role,
    metadata: question.case.metadata,
    session_attributes: caller.session_attributes,
  };
}

/** A body is JSON. Only a template of text that is declared as another type is sent as that text. */
export function requestBody(
  template: unknown,
  values: PlaceholderValues,
  contentType: string = 'application/json',
): string {
  if (typeof template !== 'string') return JSON.stringify(fillTemplate(template, values));
  // JSON that is written as text is parsed before it is filled, so a quote in a question cannot break out of it.
  if (/json/i.test(contentType)) return JSON.stringify(fillTemplate(parseJson(template) ?? template, values));
  return fillText(template, values, /urlencoded/i.test(contentType) ? encodeURIComponent : String);
}

export function requestHeaders(templates: HeaderMap, values: PlaceholderValues): HeaderMap {
  return Object.fromEntries(Object.entries(templates).map(([name, template]) => [name, fillText(template, values)]));
}
