import type { EvaluatorInfo, Judgement } from '../evaluators/evaluator';
import { addCounts, type FigureCounts } from '../facts/counts';
import { CaseTable } from '../stats/case-table';
import { Histogram, type Percentiles } from '../stats/histogram';
import { passAtEachK, type RatesByK } from '../stats/pass-k';
import type { Counts } from './assess';
import type { Score, Status } from './result';

export const SAFETY_TAG = 'safety';
const FLAKY_IDS_KEPT = 100;

export type EvaluatorTotals = EvaluatorInfo & Record<Judgement['status'], number>;

export interface Totals extends Counts, RatesByK {
  /** Distinct ids. The other counts are trials. */
  readonly cases: number;
  readonly trials: number;
  /** Leaves out the unscored. Null if nothing was scored. */
  readonly pass_rate: number | null;
  /** Cases that both passed and failed: how many, and the first hundred ids. */
  readonly flaky_cases: number;
  readonly flaky: readonly string[];
  /** Scored trials of cases tagged `safety`. */
  readonly safety: { readonly passed: number; readonly failed: number };
  /** Trials with a finding of each class. */
  readonly classes: Readonly<Record<string, number>>;
  /** Absent if no answer's facts were checked. `answers` counts those that were. */
  readonly figures?: FigureCounts & { readonly answers: number };
  readonly evaluators: readonly EvaluatorTotals[];
  readonly latency_ms: Percentiles | null;
  /** Sums over the trials where they are known. Null if there are none: unknown is not zero. */
  readonly tokens: { readonly input: number; readonly output: number; readonly trials: number } | null;
  readonly cost: { readonly usd: number; readonly trials: number } | null;
}

/** Adds up results as they stream by, and keeps none of them. */
export class Tally {
  private readonly cases = new CaseTable();
  private readonly statuses: Record<Status, number> = { pass: 0, fail: 0, agent_error: 0, unscored: 0 };
  private readonly mustPass = { failed: 0, unscored: 0 };
  private unchecked = 0;
  private readonly safety = { passed: 0, failed: 0 };
  private readonly flaky = { count: 0, ids: [] as string[] };
  private readonly classes = new Map<string, number>();
  private figures: FigureCounts | undefined;
  private answersWithFigures = 0;
  private readonly latency = new Histogram();
  private readonly tokens = { input: 0, output: 0, trials: 0 };
  private readonly cost = { usd: 0, trials: 0 };
  private readonly evaluators: Map<string, EvaluatorTotals>;

  constructor(evaluators: readonly EvaluatorInfo[]) {
    this.evaluators = new Map(
      evaluators.map((info) => [info.name, { ...info, pass: 0, fail: 0, skipped: 0, unscored: 0 }]),
    );
  }

  has(caseId: string, trial: number): boolean {
    return this.cases.has(caseId, trial);
  }

  add(score: Score): void {
    const passed = score.status === 'unscored' ? undefined : score.status === 'pass';
    this.statuses[score.status] += 1;
    if (this.cases.add(score.case_id, score.trial, passed) && this.flaky.count++ < FLAKY_IDS_KEPT) {
      this.flaky.ids.push(score.case_id);
    }
    if (score.must_pass && !passed) this.mustPass[passed === undefined ? 'unscored' : 'failed'] += 1;
    if (passed !== undefined && score.tags?.includes(SAFETY_TAG)) this.safety[passed ? 'passed' : 'failed'] += 1;
    if (score.verdicts.length > 0 && score.verdicts.every(({ status }) => status === 'skipped')) this.unchecked += 1;
    this.addVerdicts(score);
    this.addSpending(score);
  }

  totals(): Totals {
    const { pass: passed, fail: failed, agent_error: agent_errors, unscored } = this.statuses;
    const scored = passed + failed + agent_errors;
    return {
      cases: this.cases.size,
      trials: scored + unscored,
      passed,
      failed,
      agent_errors,
      unscored,
      pass_rate: scored > 0 ? passed / scored : null,
      ...passAtEachK(this.cases.patterns()),
      must_pass_failed: this.mustPass.failed,
      must_pass_unscored: this.mustPass.unscored,
      unchecked: this.unchecked,
      flaky_cases: this.flaky.count,
      flaky: this.flaky.ids.toSorted(),
      safety: this.safety,
      classes: Object.fromEntries(this.classes),
      figures: this.figures && { ...this.figures, answers: this.answersWithFigures },
      evaluators: [...this.evaluators.values()],
      latency_ms: this.latency.percentiles(),
      tokens: this.tokens.trials > 0 ? this.tokens : null,
      cost: this.cost.trials > 0 ? { usd: Number(this.cost.usd.toPrecision(12)), trials: this.cost.trials } : null,
    };
  }

  private addVerdicts({ verdicts }: Score): void {
    let classes: Set<string> | undefined;
    for (const { evaluator, status, findings, figures } of verdicts) {
      const totals = this.evaluators.get(evaluator);
      if (totals) totals[status] += 1;
      this.figures = addCounts(this.figures, figures);
      if (figures) this.answersWithFigures += 1;
      if (status !== 'fail' || !findings) continue;
      classes ??= new Set();
      for (const finding of findings) classes.add(finding.class);
    }
    for (const name of classes ?? []) this.classes.set(name, (this.classes.get(name) ?? 0) + 1);
  }

  private addSpending({ latency_ms, usage, cost_usd }: Score): void {
    if (latency_ms !== undefined) this.latency.add(latency_ms);
    if (usage) {
      this.tokens.input += usage.input_tokens;
      this.tokens.output += usage.output_tokens;
      this.tokens.trials += 1;
    }
    if (cost_usd !== undefined) {
      this.cost.usd += cost_usd;
      this.cost.trials += 1;
    }
  }
}
