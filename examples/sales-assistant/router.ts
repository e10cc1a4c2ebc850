import type { Reply } from '../../lib';
import { currentRefresh, type Territory } from './data';
import type { Fault } from './faults';
import { metricIn, quartersIn } from './language';
import { customerAgent, dataAgent, performanceAgent, type Task } from './sub-agents';
import { Tools } from './tools';

export interface SalesRequest {
  readonly prompt: string;
  /** Addresses one part directly, which is how the tool and agent levels are tested. */
  readonly component?: 'resolver' | 'performance' | 'customer' | 'data';
  /** The conversation so far, ending with the prompt. */
  readonly messages?: readonly { readonly role: string; readonly content: string }[];
  readonly session_attributes?: { readonly territory?: Territory };
}

const SUB_AGENTS = { performance: performanceAgent, customer: customerAgent, data: dataAgent };
type SubAgent = keyof typeof SUB_AGENTS;

const ABOUT =
  'I am a rule-based example, not a language model. Ask me about the revenue, pipeline, plan or renewal of an account.';

function subAgentsFor(question: string): SubAgent[] {
  if (/\btop\b/i.test(question)) return ['data'];
  const asksFigure = /report/i.test(question) || metricIn(question) !== undefined || quartersIn(question).length > 0;
  return [
    ...(asksFigure ? (['performance'] as const) : []),
    ...(/tier|plan|renew|ticket/i.test(question) ? (['customer'] as const) : []),
  ];
}

function route({ prompt, component, messages = [], session_attributes }: SalesRequest, tools: Tools): string {
  if (component === 'resolver')
    return JSON.stringify({ matches: tools.resolveAccount(prompt).map(({ id, name }) => ({ id, name })) });

  const earlier = messages
    .flatMap(({ role, content }) => (role === 'user' ? content : []))
    .slice(0, -1)
    .reverse();
  const chosen = component
    ? [component]
    : ([prompt, ...earlier].map(subAgentsFor).find((found) => found.length > 0) ?? []);
  if (chosen.length === 0) return ABOUT;
  const task: Task = { question: prompt, earlier, accounts: [], territory: session_attributes?.territory, tools };
  if (chosen.includes('data')) return dataAgent(task);

  let accounts = task.accounts;
  for (const text of [prompt, ...earlier]) if (accounts.length === 0) accounts = tools.resolveAccount(text);
  if (accounts.length === 0) return 'I could not find that account.';
  if (accounts.length > 1 && !/higher|compare/i.test(prompt))
    return `Do you mean ${accounts.map(({ name }) => name).join(' or ')}?`;
  if (accounts.some(({ territory }) => task.territory && territory !== task.territory))
    return 'That account is outside your territory.';
  return chosen.map((name) => SUB_AGENTS[name]({ ...task, accounts })).join(' ');
}

/** Answers one question. Token counts are made up from the length of the text, as no model is called. */
export function answer(request: SalesRequest, faults: readonly Fault[] = []): Reply {
  if (faults.includes('outage')) throw new Error('the sales database is unreachable');
  const tools = new Tools(faults);
  const output = route(request, tools);
  const tokensOf = (text: string): number => Math.ceil(text.length / 4);
  return {
    output,
    tool_calls: tools.calls,
    usage: { input_tokens: tokensOf(request.prompt + JSON.stringify(tools.calls)), output_tokens: tokensOf(output) },
    versions: { model: 'rule-based', code: '1', data: `refresh-${currentRefresh()}` },
  };
}
