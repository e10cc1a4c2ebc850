export type { LocalOptions, Progress, SuiteOptions } from './adapters/local/options';
export { type RunOptions, run } from './adapters/local/run';
export { canary, daily, type ScheduledOptions } from './adapters/local/scheduled';
export { type ScoreOptions, score } from './adapters/local/score';
export type { AgentContext, AgentFunction } from './adapters/targets/module';
export type { DailyReport, WindowReport } from './core/canary/conclude';
export { type LoadConfigOptions, loadConfig } from './core/config/load';
export type { Config, Suite } from './core/config/schema';
export { InputError } from './core/errors';
export type {
  CustomEvaluator,
  CustomJudgement,
  EvaluatorContext,
  Finding,
  Judgement,
  Sample,
  Verdict,
} from './core/evaluators/evaluator';
export type { Expected, GoldenCase } from './core/golden/case';
export type { Result, Status } from './core/run/result';
export type { Summary } from './core/run/summary';
export type { Reply } from './core/run/target';
export { SESSION_MARK } from './core/run/trial';
export type { ToolCall, Transcript, Usage } from './core/transcript/transcript';
