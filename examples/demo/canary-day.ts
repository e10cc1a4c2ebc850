import { canary, daily, type Result, type SuiteOptions, type WindowReport } from '../../lib';
import { Examples } from '../../lib/cli/examples';
import { exampleLines, paint } from '../../lib/cli/scorecard';
import { MINUTE_MS, slotAt, WINDOW_MINUTES, WINDOWS_PER_DAY } from '../../lib/core/canary/slots';
import { currentRefresh } from '../sales-assistant/data';
import type { Fault } from '../sales-assistant/faults';
import type { SalesServer } from '../sales-assistant/server';

// Yesterday's canary windows, run for real against the example. Only the clock is made up.

interface Event {
  readonly window: number;
  readonly faults: readonly Fault[];
  readonly story: string;
  readonly isRefresh?: boolean;
}

const EVENTS: readonly Event[] = [
  { window: 0, faults: [], story: 'The assistant is healthy.' },
  {
    window: 6,
    faults: [],
    isRefresh: true,
    story: 'A data refresh changes every amount. Expected values are looked up, and follow it.',
  },
  { window: 17, faults: ['outage'], story: 'Its database drops out.' },
  { window: 18, faults: [], story: 'The database is back.' },
  {
    window: 38,
    faults: ['stale-tool'],
    isRefresh: true,
    story: 'Another refresh, but a tool goes on serving the old data. Nothing errors, and nothing is slow.',
  },
  { window: 43, faults: [], story: "On-call clears the tool's cache." },
];

const ANSWERS_SHOWN = 2;

function markOf({ verdict, page }: WindowReport): string {
  if (page) return paint.red(paint.bold('P'));
  return { healthy: paint.green('·'), breached: paint.yellow('x'), inconclusive: '?' }[verdict];
}

function statusOf({ verdict, streak, page }: WindowReport, before: WindowReport | undefined): string | undefined {
  if (page) return before?.page ? undefined : paint.red(paint.bold(`PAGE: ${streak} breached windows in a row`));
  if (verdict === 'breached') return paint.yellow(`breach ${streak} of 3`);
  if (!before || before.verdict === verdict) return undefined;
  return paint.green(before.page ? `${verdict}, and the page clears` : `${verdict}, and nobody was paged`);
}

function showWrongAnswers(results: readonly Result[]): void {
  const examples = new Examples();
  for (const result of results) examples.add(result);
  const lines = examples.list().slice(0, ANSWERS_SHOWN).flatMap(exampleLines);
  console.log(['', ...lines].map((line) => line && `     ${line}`).join('\n'));
}

export async function showCanaryDay(assistant: SalesServer, options: SuiteOptions): Promise<void> {
  const midnight = slotAt('daily', new Date()).start.getTime() - WINDOWS_PER_DAY * WINDOW_MINUTES * MINUTE_MS;
  const history = new Map<string, WindowReport[]>();
  console.log(paint.bold('A day of canary windows against the rule-based sales assistant in examples/\n'));

  for (let window = 0; window < WINDOWS_PER_DAY; window++) {
    const at = new Date(midnight + window * WINDOW_MINUTES * MINUTE_MS);
    const clock = at.toISOString().slice(11, 16);
    const say = (suite: string, text: string): void => console.log(`${paint.dim(clock)}    ${suite.padEnd(19)}${text}`);
    const event = EVENTS.find((candidate) => candidate.window === window);
    if (event) console.log(`${paint.dim(clock)}  ${paint.bold(event.story)}`);
    if (event?.isRefresh) process.env.SALES_REFRESH = String(currentRefresh() + 1);
    assistant.faults = event?.faults ?? assistant.faults;
    if (window === 12)
      for (const { suite, reason } of await daily({ ...options, at })) say(suite, `daily run: ${reason}`);

    const answers = new Map<string, Result[]>();
    const reports = await canary({
      ...options,
      at,
      onResults: (results, { suite }) => void answers.set(suite, [...(answers.get(suite) ?? []), ...results]),
    });
    for (const report of reports) {
      const earlier = history.get(report.suite) ?? [];
      const status = statusOf(report, earlier.at(-1));
      if (status) say(report.suite, `${status}  ${paint.dim(`(${report.passed} of ${report.trials} passed)`)}`);
      if (status && report.page) showWrongAnswers(answers.get(report.suite) ?? []);
      history.set(report.suite, [...earlier, report]);
    }
  }

  console.log(
    `\n${''.padEnd(19)}${paint.dim(
      ['00:00', '06:00', '12:00', '18:00']
        .map((time) => time.padEnd(12))
        .join('')
        .trimEnd(),
    )}`,
  );
  for (const [suite, reports] of history) console.log(`${suite.padEnd(19)}${reports.map(markOf).join('')}`);
  console.log(paint.dim(`${''.padEnd(19)}· healthy   x breached   P paging`));
}
