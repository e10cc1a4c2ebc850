import type { CalculationPolicy } from '../core/facts/options';

export interface CommonFlags {
  readonly config?: string;
  readonly overrides?: string;
  readonly json?: boolean;
  readonly out?: string;
}

export interface ScoreFlags extends CommonFlags {
  readonly evaluators?: string[];
  readonly calculations?: CalculationPolicy;
  readonly suite?: string;
  readonly threshold?: number;
}

export interface SuiteFlags extends CommonFlags {
  readonly suite?: string[];
}

export interface RunFlags extends SuiteFlags {
  readonly tag?: string[];
  readonly case?: string[];
  readonly trials?: number;
  readonly threshold?: number;
  readonly calculations?: CalculationPolicy;
  readonly resume?: boolean;
}

export interface ScheduledFlags extends SuiteFlags {
  readonly at?: string;
}
