export type { LocalOptions, Progress, SuiteOptions } from './adapters/local/options';
export { type RunOptions, run } from './adapters/local/run';
export { canary, daily, type ScheduledOptions } from './adapters/local/scheduled';
export { type ScoreOptions, score } from './adapters/local/score';
export type { SourceFunction } from './adapters/sources';
export type { AgentContext, AgentFunction } from './adapters/targets/module';
export { checkFacts } from './check-facts';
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
export type { FactFinding, FactsReport, GroundedFigure } from './core/facts/check';
export { type CalculationPolicy, FAILURE_CLASSES, type FactsOptions, type FailureClass } from './core/facts/options';
export type { SourceRequest, Truth } from './core/facts/truth/resolve';
export type { Expected, GoldenCase } from './core/golden/case';
export type { ExpectedFact } from './core/golden/expected-fact';
export type { Result, Status } from './core/run/result';
export type { Summary } from './core/run/summary';
export type { Reply } from './core/run/target';
export { SESSION_MARK } from './core/run/trial';
export type { ToolCall, Transcript, Usage } from './core/transcript/transcript';
