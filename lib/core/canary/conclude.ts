import { type MetricSink, metricsOf } from '../metrics/metrics';
import type { Outcome } from '../run/assess';
import { summariseRun } from '../run/finish';
import type { RunPlan } from '../run/plan';
import type { Summary } from '../run/summary';
import { addToJournal } from '../store/journal';
import { runKeys } from '../store/keys';
import { createRecord, readRecord, settleRecord } from '../store/records';
import type { Store } from '../store/store';
import { isNewest, type SlotVerdict, streakAt, verdictKey } from './history';
import { type Slot, slotAt } from './slots';
import type { WindowVerdict } from './streak';

export interface WindowReport extends Summary {
  readonly kind: 'canary';
  readonly verdict: WindowVerdict;
  readonly streak: number;
  readonly page: boolean;
  readonly late: boolean;
}

export interface DailyReport extends Summary {
  readonly kind: 'daily';
  readonly ticket: boolean;
  readonly late: boolean;
}

export type ScheduledReport = WindowReport | DailyReport;

const VERDICTS: Record<Outcome, WindowVerdict> = { pass: 'healthy', fail: 'breached', inconclusive: 'inconclusive' };

export function slotOfRun({ run_id, kind, slot }: Pick<RunPlan, 'run_id' | 'kind' | 'slot'>): Slot {
  if (slot && (kind === 'canary' || kind === 'daily')) return slotAt(kind, new Date(slot));
  throw new Error(`${run_id} is not a scheduled run.`);
}

/**
 * Sums up a window or a day, stores its verdict and publishes its metrics. Each step is write-once, so a second
 * call only finishes what a crash left undone.
 */
export async function concludeRun(store: Store, plan: RunPlan, metrics?: MetricSink): Promise<ScheduledReport> {
  const { suite, run_id } = plan;
  const slot = slotOfRun(plan);
  const summary = await summariseRun(store, plan);
  const verdict = VERDICTS[summary.outcome];
  const [streak, newest] = await Promise.all([streakAt(store, suite, slot, verdict), isNewest(store, suite, slot)]);
  const { late } = await settleRecord<SlotVerdict>(store, verdictKey(suite, slot), {
    run_id,
    slot_number: slot.number,
    verdict,
    ...streak,
    late: !newest,
  });

  const report: ScheduledReport =
    slot.kind === 'canary'
      ? { ...summary, kind: 'canary', verdict, streak: streak.streak, page: streak.page && !late, late }
      : { ...summary, kind: 'daily', ticket: verdict === 'breached' && !late, late };

  const { published } = runKeys(run_id);
  if (!(await readRecord(store, published))) {
    await addToJournal(store, run_id, new Date());
    if (newest) await metrics?.publish(metricsOf(report));
    await createRecord(store, published, { metrics: newest && metrics !== undefined });
  }
  return report;
}
