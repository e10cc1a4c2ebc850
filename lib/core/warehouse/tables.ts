import type { SlotVerdict } from '../canary/history';
import type { Result, Score } from '../run/result';
import type { Summary } from '../run/summary';

/** A number is the length of a VARCHAR, in bytes. */
export type ColumnType = number | 'INTEGER' | 'BIGINT' | 'DOUBLE PRECISION' | 'BOOLEAN' | 'TIMESTAMP';
type Cell = string | number | boolean | null | undefined;

export interface Column<Source> {
  readonly type: ColumnType;
  readonly value: (source: Source) => Cell;
  /** The schema version that added the column, if later than its table's. Released columns never change. */
  readonly since?: number;
}

export interface Table<Source> {
  readonly name: string;
  readonly since: number;
  readonly columns: Readonly<Record<string, Column<Source>>>;
}

interface OfRun {
  readonly run: Summary;
}

interface OfTrial extends OfRun {
  readonly score: Pick<Score, 'case_id' | 'trial'>;
}

type ScoreVerdict = Score['verdicts'][number];

const LONGEST_TEXT = 65_535;

const runColumns: Table<OfRun>['columns'] = {
  run_id: { type: 128, value: ({ run }) => run.run_id },
  suite: { type: 64, value: ({ run }) => run.suite },
  kind: { type: 16, value: ({ run }) => run.kind },
  started_at: { type: 'TIMESTAMP', value: ({ run }) => run.started_at },
};

const trialColumns: Table<OfTrial>['columns'] = {
  ...runColumns,
  case_id: { type: 800, value: ({ score }) => score.case_id },
  trial: { type: 'INTEGER', value: ({ score }) => score.trial },
};

export const runsTable: Table<OfRun & { readonly journalledAt: Date }> = {
  name: 'runs',
  since: 1,
  columns: {
    ...runColumns,
    suite_level: { type: 16, value: ({ run }) => run.level },
    slot: { type: 'TIMESTAMP', value: ({ run }) => run.slot },
    finished_at: { type: 'TIMESTAMP', value: ({ run }) => run.finished_at },
    journalled_ms: { type: 'BIGINT', value: ({ journalledAt }) => journalledAt.getTime() },
    golden_hash: { type: 16, value: ({ run }) => run.golden_hash },
    outcome: { type: 16, value: ({ run }) => run.outcome },
    reason: { type: 512, value: ({ run }) => run.reason },
    cases: { type: 'INTEGER', value: ({ run }) => run.cases },
    passed: { type: 'INTEGER', value: ({ run }) => run.passed },
    failed: { type: 'INTEGER', value: ({ run }) => run.failed },
    agent_errors: { type: 'INTEGER', value: ({ run }) => run.agent_errors },
    unscored: { type: 'INTEGER', value: ({ run }) => run.unscored },
    pass_rate: { type: 'DOUBLE PRECISION', value: ({ run }) => run.pass_rate },
    latency_p50_ms: { type: 'BIGINT', value: ({ run }) => run.latency_ms?.p50 },
    latency_p90_ms: { type: 'BIGINT', value: ({ run }) => run.latency_ms?.p90 },
    latency_p99_ms: { type: 'BIGINT', value: ({ run }) => run.latency_ms?.p99 },
    cost_usd: { type: 'DOUBLE PRECISION', value: ({ run }) => run.cost?.usd },
    priced_trials: { type: 'INTEGER', value: ({ run }) => run.cost?.trials ?? 0 },
  },
};

export const windowsTable: Table<OfRun & { readonly window: SlotVerdict }> = {
  name: 'windows',
  since: 1,
  columns: {
    ...runColumns,
    slot: { type: 'TIMESTAMP', value: ({ run }) => run.slot },
    verdict: { type: 16, value: ({ window }) => window.verdict },
    streak: { type: 'INTEGER', value: ({ window }) => window.streak },
    paged: { type: 'BOOLEAN', value: ({ window }) => window.page && !window.late },
  },
};

export const resultsTable: Table<OfRun & { readonly score: Score }> = {
  name: 'results',
  since: 1,
  columns: {
    ...trialColumns,
    status: { type: 16, value: ({ score }) => score.status },
    tags: { type: 2048, value: ({ score }) => score.tags?.join(',') },
    asker_role: { type: 256, value: ({ score }) => score.role },
    must_pass: { type: 'BOOLEAN', value: ({ score }) => score.must_pass ?? false },
    latency_ms: { type: 'DOUBLE PRECISION', value: ({ score }) => score.latency_ms },
    input_tokens: { type: 'BIGINT', value: ({ score }) => score.usage?.input_tokens },
    output_tokens: { type: 'BIGINT', value: ({ score }) => score.usage?.output_tokens },
    cost_usd: { type: 'DOUBLE PRECISION', value: ({ score }) => score.cost_usd },
    code_version: { type: 256, value: ({ score }) => score.versions?.code },
    prompt_version: { type: 256, value: ({ score }) => score.versions?.prompt },
    model_version: { type: 256, value: ({ score }) => score.versions?.model },
    tool_version: { type: 256, value: ({ score }) => score.versions?.tool },
    data_version: { type: 256, value: ({ score }) => score.versions?.data },
    session_id: { type: 256, value: ({ score }) => score.session_id },
    trace_id: { type: 128, value: ({ score }) => score.trace_id },
  },
};

export const verdictsTable: Table<OfTrial & { readonly verdict: ScoreVerdict }> = {
  name: 'verdicts',
  since: 1,
  columns: {
    ...trialColumns,
    evaluator: { type: 400, value: ({ verdict }) => verdict.evaluator },
    evaluator_version: {
      type: 400,
      value: ({ run, verdict }) => run.evaluators.find(({ name }) => name === verdict.evaluator)?.version,
    },
    status: { type: 16, value: ({ verdict }) => verdict.status },
    score: { type: 'DOUBLE PRECISION', value: ({ verdict }) => verdict.score },
  },
};

export const findingsTable: Table<OfTrial & { readonly verdict: ScoreVerdict; readonly failureClass: string }> = {
  name: 'findings',
  since: 1,
  columns: {
    ...trialColumns,
    evaluator: { type: 400, value: ({ verdict }) => verdict.evaluator },
    failure_class: { type: 400, value: ({ failureClass }) => failureClass },
  },
};

/** The only table that quotes anyone. Its rows are deleted when their transcripts expire. */
export const transcriptsTable: Table<OfRun & { readonly score: Result }> = {
  name: 'transcripts',
  since: 1,
  columns: {
    ...trialColumns,
    question: { type: LONGEST_TEXT, value: ({ score }) => score.input },
    answer: { type: LONGEST_TEXT, value: ({ score }) => score.output },
    reasons: {
      type: LONGEST_TEXT,
      value: ({ score }) =>
        score.error ?? score.verdicts.flatMap(({ status, reason }) => (status === 'pass' ? [] : reason)).join('\n'),
    },
  },
};

export const TABLES: readonly Table<never>[] = [
  runsTable,
  windowsTable,
  resultsTable,
  verdictsTable,
  findingsTable,
  transcriptsTable,
];

/** Text that fits a VARCHAR: whole characters within its bytes, and no NUL, which COPY refuses. */
function fitted(text: string, bytes: number): string {
  const buffer = Buffer.allocUnsafe(Math.min(bytes, text.length * 3));
  return buffer.toString('utf8', 0, buffer.write(text)).replaceAll('\0', '');
}

export function rowOf<Source>(table: Table<Source>, source: Source): Record<string, Cell> {
  const row: Record<string, Cell> = {};
  for (const [name, { type, value }] of Object.entries(table.columns)) {
    const cell = value(source);
    row[name] = typeof type === 'number' && typeof cell === 'string' ? fitted(cell, type) : cell;
  }
  return row;
}
