import { METRICS, type Metric, QUARTERS, type Quarter, type SalesRow, type Territory } from './data';
import { dollars, LATEST_QUARTER, metricIn, metricName, quarterName, quartersIn, territoryIn } from './language';
import type { Match, Tools } from './tools';

/** One question, as the router hands it on. */
export interface Task {
  readonly question: string;
  /** The conversation's earlier questions, newest first. A follow-up takes from them what it leaves out. */
  readonly earlier: readonly string[];
  readonly accounts: readonly Match[];
  /** Set when the asker may see only one territory. */
  readonly territory?: Territory;
  readonly tools: Tools;
}

function amount({ tools }: Task, value: number): string {
  return dollars(value) + (tools.faults.includes('wrong-scale') ? ' Million' : '');
}

/** Reads one cell of the tool's rows, or with a fault switched on, the wrong one. */
function readFigure({ tools: { faults } }: Task, rows: readonly SalesRow[], period: Quarter, metric: Metric): number {
  const quarter = faults.includes('previous-quarter') ? QUARTERS.at(QUARTERS.indexOf(period) - 1) : period;
  const column = faults.includes('adjusted-metric') && metric === 'sales_revenue' ? 'adjusted_sales_revenue' : metric;
  const value = rows.find((row) => row.period === quarter)?.[column] ?? 0;
  return faults.includes('invented-figure') ? Math.round(value * 117.3) / 100 : value;
}

function scopeOf({ question, earlier }: Task): { metric: Metric; quarters: Quarter[]; quarter: Quarter } {
  const texts = [question, ...earlier];
  const quarters = texts.map(quartersIn).find((found) => found.length > 0) ?? [];
  return {
    metric: texts.map(metricIn).find(Boolean) ?? 'sales_revenue',
    quarters,
    quarter: quarters[0] ?? LATEST_QUARTER,
  };
}

/** Revenue, pipeline and spend: a figure, a change between quarters, a comparison or a report. */
export function performanceAgent(task: Task): string {
  const { metric, quarter, quarters } = scopeOf(task);
  const books = task.accounts.map(({ name }) => {
    const rows = task.tools.querySales(name);
    return {
      name,
      figure: (period: Quarter, of: Metric = metric): number => readFigure(task, rows, period, of),
    };
  });
  const [first, second] = books.toSorted((a, b) => b.figure(quarter) - a.figure(quarter));
  if (!first) return 'Which account do you mean?';
  const [what, when] = [metricName(metric), quarterName(quarter)];

  if (/report|summar/i.test(task.question)) {
    const lines = METRICS.map((each) => `| ${metricName(each)} | ${amount(task, first.figure(quarter, each))} |`);
    return [`${first.name}, ${when}:`, '', '| Metric | Amount |', '|---|---|', ...lines].join('\n');
  }
  if (second) {
    const [high, low] = [first, second].map(({ figure }) => amount(task, figure(quarter)));
    return `${first.name} had the higher ${what} in ${when}, at ${high}. ${second.name} had ${low}.`;
  }
  const [, later] = quarters;
  if (!later) {
    const value = first.figure(quarter);
    const runRate = task.tools.faults.includes('run-rate') ? ` The annual run rate is ${amount(task, value * 4)}.` : '';
    return `${first.name}'s ${what} in ${when} was ${amount(task, value)}.${runRate}`;
  }
  const [from, to] = [first.figure(quarter), first.figure(later)];
  const change = `${to >= from ? 'rose' : 'fell'} by ${amount(task, Math.abs(to - from))}`;
  return `${first.name}'s ${what} ${change}, from ${amount(task, from)} in ${when} to ${amount(task, to)} in ${quarterName(later)}.`;
}

/** Plans, renewals and support tickets. */
export function customerAgent({ question, accounts, tools }: Task): string {
  const customer = accounts[0] && tools.getCustomer(accounts[0].name);
  if (!customer) return 'Which account do you mean?';
  const sentences = [
    /tier|plan/i.test(question) && `${customer.name} is on the ${customer.tier} plan.`,
    /renew/i.test(question) && `${customer.name} renews on ${customer.renewal_date}.`,
    /ticket/i.test(question) && `${customer.name} has ${customer.open_tickets} open tickets.`,
  ];
  return sentences.filter(Boolean).join(' ') || `Ask me about the plan, renewal or tickets of ${customer.name}.`;
}

/** Rankings across accounts. */
export function dataAgent(task: Task): string {
  const { metric, quarter } = scopeOf(task);
  const limit = Number(/top (\d+)/i.exec(task.question)?.[1] ?? 3);
  const territory = task.territory ?? territoryIn(task.question);
  const rows = task.tools.rankAccounts(metric, quarter, limit, territory);
  return [
    `Top accounts by ${metricName(metric)} in ${quarterName(quarter)}${territory ? `, ${territory} territory` : ''}:`,
    ...rows.map((row, index) => `${index + 1}. ${row.account}: ${amount(task, row[metric])}`),
  ].join('\n');
}
