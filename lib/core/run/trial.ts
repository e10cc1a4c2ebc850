import { randomUUID } from 'node:crypto';
import { withTimeLimit } from '../concurrency';
import type { Suite } from '../config/schema';
import type { Secrets } from '../config/secrets';
import { messageOf } from '../errors';
import type { Evaluator } from '../evaluators/evaluator';
import { type GoldenCase, turnsOf } from '../golden/case';
import { totalUsage } from '../transcript/parts';
import type { Exchange, Transcript } from '../transcript/transcript';
import { clip, MAX_NESTING, nestsTooDeeply } from '../values';
import { withBackoff } from './backoff';
import { type Attempt, judgeAttempt, type Pricing, type Result, withoutSecrets } from './result';
import { AgentError, type Question, type Reply, type Target } from './target';

/** Starts each of our session ids, so that our traffic can be told from real users'. */
export const SESSION_MARK = 'ninefold-';

const HOUSEKEEPING_SECONDS = 30;
const LONGEST_ERROR = 1000;

/** A suite's target and evaluators, ready for use. */
export interface Bench {
  readonly suite: Suite;
  readonly target: Target;
  readonly evaluators: readonly Evaluator[];
  readonly pricing: Pricing;
  readonly secrets: Secrets;
  readonly warn: (message: string) => void;
}

interface Answer extends Reply, Exchange {
  readonly latency_ms: number;
}

class AgentTimeout extends AgentError {}

function housekeeping<T>(what: string, work: () => Promise<T> | T, outer?: AbortSignal): Promise<T> {
  const error = (): Error => new Error(`${what} took more than ${HOUSEKEEPING_SECONDS} s`);
  return withTimeLimit({ ms: HOUSEKEEPING_SECONDS * 1000, error, outer }, work);
}

function ask({ suite, target }: Bench, question: Question, outer: AbortSignal): Promise<Answer> {
  const { timeout_seconds, retries } = suite.target;
  const error = (): Error => new AgentTimeout(`no answer within ${timeout_seconds} s`);
  return withBackoff(retries, outer, async () => {
    const send = await housekeeping('getting credentials', () => target.prepare(question), outer);
    const started = performance.now();
    const reply = await withTimeLimit({ ms: timeout_seconds * 1000, error, outer }, send);
    const latency_ms = Math.round(performance.now() - started);
    if (!reply.output.trim() && !reply.tool_calls?.length) throw new AgentError('the answer is empty');
    if (nestsTooDeeply(reply)) throw new AgentError(`the reply is nested deeper than ${MAX_NESTING} levels`);
    return { ...reply, input: question.input, latency_ms };
  });
}

function transcriptOf(answers: readonly Answer[], session_id: string): Transcript {
  const last = answers.at(-1);
  const isConversation = answers.length > 1;
  const calls = answers.map(({ tool_calls }, turn) =>
    tool_calls?.map((call) => (isConversation ? { ...call, turn } : call)),
  );
  return {
    input: last?.input ?? '',
    output: last?.output ?? '',
    history: isConversation ? answers.slice(0, -1).map(({ input, output }) => ({ input, output })) : undefined,
    // Many agents leave the key out of a turn that called nothing.
    tool_calls: calls.some(Boolean) ? calls.flatMap((ofTurn) => ofTurn ?? []) : undefined,
    usage: totalUsage(answers.map((answer) => answer.usage)),
    latency_ms: Math.max(...answers.map((answer) => answer.latency_ms)),
    versions: last?.versions,
    session_id,
    trace_id: last?.trace_id,
  };
}

async function converse(bench: Bench, goldenCase: GoldenCase, trial: number, signal: AbortSignal): Promise<Attempt> {
  const session_id = SESSION_MARK + randomUUID();
  const answers: Answer[] = [];
  let question: Question = { input: goldenCase.input, history: [], session_id, case: goldenCase };
  try {
    for (const { input } of turnsOf(goldenCase)) {
      question = {
        ...question,
        input,
        history: answers.map((answer) => ({ input: answer.input, output: answer.output })),
      };
      answers.push(await ask(bench, question, signal));
    }
    return { goldenCase, trial, transcript: transcriptOf(answers, session_id) };
  } catch (error) {
    signal.throwIfAborted();
    // A timeout belongs in the percentiles, or a hanging agent would look fast. A quick refusal does not.
    const latency_ms =
      error instanceof AgentTimeout ? Math.round(bench.suite.target.timeout_seconds * 1000) : undefined;
    const transcript = transcriptOf([...answers, { input: question.input, output: '', latency_ms: 0 }], session_id);
    const message = clip(bench.secrets.mask(messageOf(error)), LONGEST_ERROR);
    const status = error instanceof AgentError ? 'agent_error' : 'unscored';
    return { goldenCase, trial, transcript: { ...transcript, latency_ms }, failure: { status, message } };
  } finally {
    if (bench.target.endSession) {
      await housekeeping('stopping a session', () => bench.target.endSession?.(question)).catch((error: unknown) =>
        bench.warn(`A session could not be stopped, and will idle out: ${bench.secrets.mask(messageOf(error))}`),
      );
    }
  }
}

/** Puts one case to the agent in a fresh session, and judges the answer. Rejects only if `signal` aborts. */
export async function runTrial(
  bench: Bench,
  goldenCase: GoldenCase,
  trial: number,
  signal: AbortSignal,
): Promise<Result> {
  const result = await judgeAttempt(await converse(bench, goldenCase, trial, signal), bench.evaluators, bench.pricing);
  return withoutSecrets(result, bench.secrets);
}
