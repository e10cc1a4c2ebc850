import colors from 'picocolors';
import { FAILURE_CLASSES } from '../core/facts/options';
import type { Outcome } from '../core/run/assess';
import type { Summary } from '../core/run/summary';
import { grouped, percent, plural } from '../core/wording';
import type { Example } from './examples';
import { oneLine } from './terminal';

export interface Headline {
  readonly word: string;
  /** What follows from the verdict, such as a page. */
  readonly consequence?: string;
}

// picocolors would also colour a pipe on Windows, and wherever CI is set.
export const paint = colors.createColors(
  colors.isColorSupported && (process.stdout.isTTY === true || 'FORCE_COLOR' in process.env),
);

const TINTS: Record<Outcome, (text: string) => string> = {
  pass: paint.green,
  fail: paint.red,
  inconclusive: paint.yellow,
};

function row(label: string, text: string, indent: number = 2): string {
  return `${' '.repeat(indent)}${paint.dim(label.padEnd(10))}${text}`;
}

function duration(ms: number): string {
  return ms < 1000 ? `${ms} ms` : `${(ms / 1000).toFixed(1)} s`;
}

function dollars(amount: number): string {
  return `$${amount >= 1 || amount === 0 ? amount.toFixed(2) : amount.toLocaleString('en-US', { maximumSignificantDigits: 2 })}`;
}

export function exampleLines({ label, status, mustPass, asked, reasons, answered, repeats }: Example): string[] {
  const mark = status === 'unscored' ? paint.yellow('?') : paint.red('✗');
  const notes = [
    status !== 'fail' && status.replace('_', ' '),
    mustPass && 'must pass',
    repeats > 0 && `and ${plural(repeats, 'more trial')}`,
  ].filter(Boolean);
  const reasonRow = (reason: string): string =>
    reason.startsWith('expected ') ? row('expected', reason.slice('expected '.length), 4) : row('why', reason, 4);
  return [
    `  ${mark} ${paint.bold(label)}${notes.length > 0 ? paint.dim(`  (${notes.join(', ')})`) : ''}`,
    ...(asked ? [row('asked', asked, 4)] : []),
    ...reasons.map(reasonRow),
    ...(answered ? [row('actual', answered, 4)] : []),
    '',
  ];
}

function reliabilityLines({ pass_at_k, pass_hat_k, cases_at_k, flaky, flaky_cases }: Summary): string[] {
  const ks = Object.keys(pass_hat_k);
  if (ks.length < 2 && flaky_cases === 0) return [];
  const shown = ks.length <= 8 ? ks : [...ks.slice(0, 7), ...ks.slice(-1)];
  const columns = (cell: (k: string) => string): string =>
    shown
      .map((k) => cell(k).padEnd(8))
      .join('')
      .trimEnd();
  const names = flaky.slice(0, 10).map(oneLine).join(', ');
  return [
    row('k', columns(String)),
    row('pass@k', `${columns((k) => pass_at_k[k]?.toFixed(3) ?? '')}   ${paint.dim('any of k trials passes')}`),
    row('pass^k', `${columns((k) => pass_hat_k[k]?.toFixed(3) ?? '')}   ${paint.dim('all k pass')}`),
    row(
      'of cases',
      columns((k) => grouped(cases_at_k[k] ?? 0)),
    ),
    row(
      'flaky',
      flaky_cases === 0 ? 'none' : `${plural(flaky_cases, 'case')}: ${names}${flaky_cases > 10 ? ', …' : ''}`,
    ),
  ];
}

function spendingLines({ latency_ms, tokens, cost, trials }: Summary): string[] {
  const cover = (known: number): string =>
    known < trials ? `, for ${grouped(known)} of ${plural(trials, 'trial')}; the rest is unknown` : '';
  const latencies = Object.entries(latency_ms ?? {}).map(([name, ms]) => `${name} ${duration(ms)}`);
  const noCost = tokens ? 'unknown: the config has no price for the model' : 'unknown';
  return [
    row('latency', latencies.join(', ') || 'unknown'),
    row(
      'tokens',
      tokens ? `${grouped(tokens.input)} in, ${grouped(tokens.output)} out${cover(tokens.trials)}` : 'unknown',
    ),
    row(
      'cost',
      cost ? `${dollars(cost.usd)} (${dollars(cost.usd / cost.trials)} a trial)${cover(cost.trials)}` : noCost,
    ),
  ];
}

function share(part: number, whole: number): string {
  return `${grouped(part)} of ${grouped(whole)} (${percent(part / whole)})`;
}

function findingLines({ classes, figures, trials, unscored }: Summary): string[] {
  const answersFor = (name: string): number =>
    figures && (FAILURE_CLASSES as readonly string[]).includes(name) ? figures.answers : trials - unscored;
  return [
    ...Object.entries(classes)
      .sort(([, a], [, b]) => b - a)
      .map(([name, count], index) =>
        row(index === 0 ? 'classes' : '', `${oneLine(name)} in ${share(count, answersFor(name))}`),
      ),
    ...(figures?.checked ? [row('grounded', `${share(figures.grounded, figures.checked)} of the figures`)] : []),
    ...(figures?.of_entity ? [row('entities', `${share(figures.of_right_entity, figures.of_entity)} right`)] : []),
  ];
}

function countLines(summary: Summary): string[] {
  const { cases, trials, passed, failed, agent_errors, unscored, safety } = summary;
  const size = trials === cases ? plural(cases, 'case') : `${plural(cases, 'case')}, ${plural(trials, 'trial')}`;
  const safetyTrials = safety.passed + safety.failed;
  return [
    row(
      'results',
      `${size}: ${grouped(passed)} passed, ${grouped(failed)} failed, ${plural(agent_errors, 'agent error')}, ${grouped(unscored)} unscored`,
    ),
    ...summary.evaluators.map(({ name, tier, pass, fail, skipped, unscored: undecided }, index) => {
      const rate = pass + fail > 0 ? share(pass, pass + fail) : 'nothing scored';
      const rest = [skipped > 0 && `${grouped(skipped)} skipped`, undecided > 0 && `${grouped(undecided)} unscored`];
      return row(
        index === 0 ? 'checks' : '',
        `${oneLine(name)} ${paint.dim(`[${tier}]`)} ${[rate, ...rest].filter(Boolean).join(', ')}`,
      );
    }),
    ...findingLines(summary),
    ...(safetyTrials > 0 ? [row('safety', `${grouped(safety.passed)} of ${grouped(safetyTrials)} passed`)] : []),
  ];
}

/** The verdict, then what went wrong, then the figures. */
export function scorecard(summary: Summary, headline: Headline, examples: readonly Example[]): string {
  const shown = examples.reduce((sum, example) => sum + 1 + example.repeats, 0);
  const hidden = summary.trials - summary.passed - shown;
  return [
    `${paint.bold(TINTS[summary.outcome](headline.word))}  ${paint.bold(summary.suite)}: ${summary.reason}.`,
    ...(headline.consequence ? [`  ${headline.consequence}`] : []),
    '',
    ...examples.flatMap(exampleLines),
    ...(hidden > 0 ? [`  ${plural(hidden, 'more trial')} did not pass. --out FILE writes them all.`, ''] : []),
    ...countLines(summary),
    ...reliabilityLines(summary),
    ...spendingLines(summary),
    row('run', summary.run_id),
    '',
  ].join('\n');
}
