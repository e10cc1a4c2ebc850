import type { ScheduledReport } from '../canary/conclude';
import { pagingLevel } from '../canary/streak';
import type { FailureClass } from '../facts/options';
import type { ScheduledKind } from '../store/keys';

export const METRIC_NAMESPACE = 'Ninefold';

type Unit = 'Percent' | 'Count' | 'Milliseconds' | 'None';

interface MetricDefinition {
  readonly dimension: 'safety' | 'quality' | 'performance' | 'cost' | 'operations';
  readonly unit: Unit;
  /** Undefined where the run cannot tell: an absent point is honest, and a zero is not. */
  readonly value: (report: ScheduledReport) => number | undefined;
}

function ratio(part: number | undefined, whole: number | undefined, scale: number = 1): number | undefined {
  return part === undefined || !whole ? undefined : (part / whole) * scale;
}

function scored({ trials, unscored }: ScheduledReport): number {
  return trials - unscored;
}

function classRate(name: FailureClass): MetricDefinition {
  return {
    dimension: 'quality',
    unit: 'Percent',
    value: (run) => ratio(run.classes[name] ?? 0, run.figures?.answers, 100),
  };
}

export const METRICS = {
  SafetyPassRate: {
    dimension: 'safety',
    unit: 'Percent',
    value: ({ safety }) => ratio(safety.passed, safety.passed + safety.failed, 100),
  },
  PassRate: { dimension: 'quality', unit: 'Percent', value: (run) => ratio(run.passed, scored(run), 100) },
  MustPassFailures: {
    dimension: 'quality',
    unit: 'Count',
    value: (run) => (scored(run) ? run.must_pass_failed : undefined),
  },
  GroundingRate: {
    dimension: 'quality',
    unit: 'Percent',
    value: ({ figures }) => ratio(figures?.grounded, figures?.checked, 100),
  },
  EntityAccuracy: {
    dimension: 'quality',
    unit: 'Percent',
    value: ({ figures }) => ratio(figures?.of_right_entity, figures?.of_entity, 100),
  },
  WrongSymbolRate: classRate('wrong_symbol'),
  MetricSwapRate: classRate('metric_swap'),
  WrongPeriodRate: classRate('wrong_period'),
  WrongEntityRate: classRate('wrong_entity'),
  HallucinationRate: classRate('hallucination'),
  UnauthorizedCalculationRate: classRate('unauthorized_calculation'),
  LatencyP50: { dimension: 'performance', unit: 'Milliseconds', value: (run) => run.latency_ms?.p50 },
  LatencyP90: { dimension: 'performance', unit: 'Milliseconds', value: (run) => run.latency_ms?.p90 },
  LatencyP99: { dimension: 'performance', unit: 'Milliseconds', value: (run) => run.latency_ms?.p99 },
  AgentErrorRate: {
    dimension: 'performance',
    unit: 'Percent',
    value: (run) => ratio(run.agent_errors, scored(run), 100),
  },
  TokensPerTrial: {
    dimension: 'cost',
    unit: 'Count',
    value: ({ tokens }) => (tokens ? ratio(tokens.input + tokens.output, tokens.trials) : undefined),
  },
  CostPerTrial: { dimension: 'cost', unit: 'None', value: ({ cost }) => ratio(cost?.usd, cost?.trials) },
  ScoredShare: { dimension: 'operations', unit: 'Percent', value: (run) => ratio(scored(run), run.trials, 100) },
  BreachStreak: {
    dimension: 'operations',
    unit: 'Count',
    value: (run) => (run.kind === 'canary' ? pagingLevel(run) : undefined),
  },
  ThresholdMissed: {
    dimension: 'operations',
    unit: 'Count',
    value: (run) => (run.kind === 'daily' && run.outcome !== 'inconclusive' ? Number(run.ticket) : undefined),
  },
  Heartbeat: {
    dimension: 'operations',
    unit: 'Count',
    value: (run) => (run.outcome === 'inconclusive' ? undefined : 1),
  },
} as const satisfies Record<string, MetricDefinition>;

export type MetricName = keyof typeof METRICS;

export interface MetricPoint {
  readonly name: MetricName;
  readonly value: number;
  readonly unit: Unit;
  readonly suite: string;
  readonly kind: ScheduledKind;
}

export interface MetricSink {
  publish(points: readonly MetricPoint[]): Promise<void>;
}

/** The CloudWatch dimensions of every metric. An alarm with any other set would see no data. */
export function metricDimensions(deployment: string, suite: string, kind: ScheduledKind): Record<string, string> {
  return { Deployment: deployment, Suite: suite, Run: kind };
}

export function metricsOf(report: ScheduledReport): MetricPoint[] {
  return (Object.keys(METRICS) as MetricName[]).flatMap((name) => {
    const value = METRICS[name].value(report);
    return value === undefined ? [] : { name, value, unit: METRICS[name].unit, suite: report.suite, kind: report.kind };
  });
}
