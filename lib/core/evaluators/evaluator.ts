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

export type CustomJudgement = boolean | (Omit<Judgement, 'reason'> & { readonly reason?: string });

/** The default export of a user's evaluator module: this, or just its `evaluate` function. */
export interface CustomEvaluator extends Partial<EvaluatorInfo> {
  evaluate(sample: Sample, context: EvaluatorContext): CustomJudgement | Promise<CustomJudgement>;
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
