import type { Prices } from '../config/schema';
import type { Secrets } from '../config/secrets';
import { messageOf } from '../errors';
import { decidingStatus, type Evaluator, type Finding, type Sample, type Verdict } from '../evaluators/evaluator';
import type { Expected, GoldenCase } from '../golden/case';
import type { Transcript, Usage } from '../transcript/transcript';
import { mapStrings } from '../values';

/** `agent_error` counts against the agent. `unscored` is never a pass and never a zero. */
export type Status = 'pass' | 'fail' | 'agent_error' | 'unscored';

interface TrialFacts {
  readonly case_id: string;
  readonly trial: number;
  readonly status: Status;
  readonly tags?: readonly string[];
  readonly role?: string;
  readonly must_pass?: boolean;
  /** Absent when the tokens or their price are unknown. */
  readonly cost_usd?: number;
}

/** One trial of one case. */
export interface Result extends TrialFacts, Transcript {
  readonly expected?: Expected;
  readonly verdicts: readonly Verdict[];
  /** Why there is no answer. */
  readonly error?: string;
}

/** A result without anything that was asked or said, which is why it can outlive the transcript. */
export interface Score
  extends TrialFacts,
    Pick<Transcript, 'usage' | 'latency_ms' | 'versions' | 'session_id' | 'trace_id'> {
  readonly verdicts: readonly (Pick<Verdict, 'evaluator' | 'status' | 'score' | 'figures'> & {
    readonly findings?: readonly Omit<Finding, 'message'>[];
  })[];
}

export interface Pricing {
  readonly prices: Prices;
  /** The model to assume when a reply names none. */
  readonly model?: string;
}

export interface Attempt {
  readonly goldenCase: GoldenCase;
  readonly trial: number;
  readonly transcript: Transcript;
  readonly passed?: boolean;
  readonly failure?: { readonly status: 'agent_error' | 'unscored'; readonly message: string };
}

function costOf(usage: Usage | undefined, model: string | undefined, prices: Prices): number | undefined {
  const price = model !== undefined && Object.hasOwn(prices, model) ? prices[model] : undefined;
  return usage && price && (usage.input_tokens * price.input + usage.output_tokens * price.output) / 1e6;
}

function toResult({ goldenCase, trial, transcript, failure }: Attempt, verdicts: Verdict[], pricing?: Pricing): Result {
  return {
    case_id: goldenCase.id,
    trial,
    status: failure?.status ?? decidingStatus(verdicts) ?? 'unscored',
    ...transcript,
    expected: goldenCase.expected,
    tags: goldenCase.tags,
    role: goldenCase.role,
    must_pass: goldenCase.must_pass,
    cost_usd: pricing && costOf(transcript.usage, transcript.versions?.model ?? pricing.model, pricing.prices),
    verdicts,
    error: failure?.message,
  };
}

export async function judgeAttempt(
  attempt: Attempt,
  evaluators: readonly Evaluator[],
  pricing: Pricing,
): Promise<Result> {
  const sample: Sample = { case: attempt.goldenCase, passed: attempt.passed, ...attempt.transcript };
  const verdicts: Verdict[] = [];
  for (const evaluator of attempt.failure ? [] : evaluators) {
    try {
      verdicts.push({ evaluator: evaluator.name, ...(await evaluator.evaluate(sample)) });
    } catch (error) {
      verdicts.push({
        evaluator: evaluator.name,
        status: 'unscored',
        reason: `the evaluator failed: ${messageOf(error)}`,
      });
    }
  }
  return toResult(attempt, verdicts, pricing);
}

export function unansweredResult(
  goldenCase: GoldenCase,
  trial: number,
  message: string,
  status: 'agent_error' | 'unscored' = 'unscored',
): Result {
  const transcript = { input: goldenCase.input, output: '' };
  return toResult({ goldenCase, trial, transcript, failure: { status, message } }, []);
}

/** Masks credentials that an agent or evaluator echoed. It runs after judging, so a leak still fails its check. */
export function withoutSecrets(result: Result, secrets: Secrets): Result {
  if (secrets.isEmpty()) return result;
  // Only what was said is masked: a credential may happen to spell part of a key or a name that results are counted by.
  const mask = <T>(said: T): T => secrets.mask(said);
  return {
    ...result,
    input: mask(result.input),
    output: mask(result.output),
    history: result.history?.map(({ input, output }) => ({ input: mask(input), output: mask(output) })),
    system: mask(result.system),
    tool_calls: result.tool_calls?.map((call) => ({ ...call, input: mask(call.input), output: mask(call.output) })),
    expected: mask(result.expected),
    verdicts: result.verdicts.map(({ evaluator, status, ...said }) => ({
      evaluator,
      status,
      ...(mapStrings(said, mask) as typeof said),
    })),
    error: mask(result.error),
  };
}

export function scoreOf(result: Result): Score {
  return {
    case_id: result.case_id,
    trial: result.trial,
    status: result.status,
    tags: result.tags,
    role: result.role,
    must_pass: result.must_pass,
    usage: result.usage,
    latency_ms: result.latency_ms,
    cost_usd: result.cost_usd,
    versions: result.versions,
    session_id: result.session_id,
    trace_id: result.trace_id,
    verdicts: result.verdicts.map(({ evaluator, status, score, figures, findings }) => ({
      evaluator,
      status,
      score,
      figures,
      findings: findings?.map((finding) => ({ class: finding.class, start: finding.start, end: finding.end })),
    })),
  };
}
