import type { GroundedFigure } from '../facts/check';
import type { FigureCounts } from '../facts/counts';
import type { Truth } from '../facts/truth/resolve';
import type { GoldenCase } from '../golden/case';
import type { Transcript } from '../transcript/transcript';
import type { JsonObject } from '../values';

/** What an evaluator looks at: the transcript, and the case that it answers. */
export interface Sample extends Transcript {
  readonly case: GoldenCase;
  /** A verdict reached elsewhere, on a recorded answer. */
  readonly passed?: boolean;
}

/** A fault at `start` to `end` of the output. */
export interface Finding {
  readonly class: string;
  readonly start: number;
  readonly end: number;
  readonly message?: string;
}

export interface Judgement {
  /** `skipped`: nothing here to check. `unscored`: there was, and the check could not be made. */
  readonly status: 'pass' | 'fail' | 'skipped' | 'unscored';
  readonly reason: string;
  /** Partial credit, from 0 to 1. */
  readonly score?: number;
  readonly findings?: readonly Finding[];
  /** The figures that have a source. */
  readonly grounded?: readonly GroundedFigure[];
  readonly figures?: FigureCounts;
  /** The case's `expected.facts`, with their periods dated and their values looked up. */
  readonly truth?: readonly Truth[];
}

export type Tier = 'mechanical' | 'judged' | 'subjective';
export type Granularity = 'answer' | 'trajectory' | 'step';

export interface EvaluatorInfo {
  readonly name: string;
  readonly version: string;
  readonly tier: Tier;
  readonly granularity: Granularity;
}

export interface Evaluator extends EvaluatorInfo {
  /** Says what is wrong with a case, before anything is spent on it. */
  checkCase?(goldenCase: GoldenCase): string | undefined | Promise<string | undefined>;
  evaluate(sample: Sample): Judgement | Promise<Judgement>;
}

export interface Verdict extends Judgement {
  readonly evaluator: string;
}

export interface EvaluatorContext {
  /** The `options` of the evaluator's entry in the config. */
  readonly options: JsonObject;
  /** Aborts when the evaluator has run out of time. */
  readonly signal: AbortSignal;
}

export type CustomJudgement =
  boolean | (Pick<Judgement, 'status' | 'score' | 'findings'> & { readonly reason?: string });

/** The default export of a user's evaluator module: this, or just its `evaluate` function. */
export interface CustomEvaluator extends Partial<EvaluatorInfo> {
  evaluate(sample: Sample, context: EvaluatorContext): CustomJudgement | Promise<CustomJudgement>;
}

/** What the agent said and did in one of the case's turns. */
export function answerOfTurn(sample: Sample, turn: number): Pick<Transcript, 'output' | 'tool_calls'> {
  const last = sample.case.earlier_turns?.length ?? 0;
  return {
    output: turn === last ? sample.output : (sample.history?.[turn]?.output ?? ''),
    tool_calls: last === 0 ? sample.tool_calls : sample.tool_calls?.filter((call) => call.turn === turn),
  };
}

/** A definite failure stands even if another check could not tell; a pass does not. Undefined if all were skipped. */
export function decidingStatus(judgements: readonly Judgement[]): 'fail' | 'unscored' | 'pass' | undefined {
  return (['fail', 'unscored', 'pass'] as const).find((status) => judgements.some((each) => each.status === status));
}

export function infoOf({ name, version, tier, granularity }: EvaluatorInfo): EvaluatorInfo {
  return { name, version, tier, granularity };
}

export async function firstCaseProblem(
  evaluators: readonly Evaluator[],
  goldenCase: GoldenCase,
): Promise<string | undefined> {
  for (const evaluator of evaluators) {
    const problem = await evaluator.checkCase?.(goldenCase);
    if (problem) return problem;
  }
  return undefined;
}
