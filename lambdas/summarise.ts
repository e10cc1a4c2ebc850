import { CloudWatchMetrics } from '../lib/adapters/aws/cloudwatch-metrics';
import { concludeRun, type ScheduledReport } from '../lib/core/canary/conclude';
import { readPlan } from '../lib/core/run/plan';
import { summariseEvent } from './contracts';
import { logger, store, variable } from './runtime';

const metrics = new CloudWatchMetrics(variable('NINEFOLD_DEPLOYMENT'));

export async function handler(event: unknown): Promise<ScheduledReport> {
  const { run_id } = summariseEvent.parse(event);
  const report = await concludeRun(store, await readPlan(store, run_id), metrics);
  logger.info('Concluded', { run_id, outcome: report.outcome, reason: report.reason });
  return report;
}
