import { concludeRun, type DailyReport, type ScheduledReport, type WindowReport } from '../../core/canary/conclude';
import { canaryWarnings } from '../../core/canary/slice';
import { slotAt } from '../../core/canary/slots';
import { selectSuites } from '../../core/config/load';
import { InputError } from '../../core/errors';
import { scheduledRun } from '../../core/run/contract';
import type { ScheduledKind } from '../../core/store/keys';
import type { SuiteOptions } from './options';
import { Workspace } from './workspace';

export interface ScheduledOptions extends SuiteOptions {
  /**
   * Any time within the window or day.
   * @default now
   */
  readonly at?: Date;
}

async function runSlot(kind: ScheduledKind, options: ScheduledOptions): Promise<ScheduledReport[]> {
  const slot = slotAt(kind, options.at ?? new Date());
  const suites = selectSuites(options.config, options.suites).filter((suite) => options.suites || suite[kind].enabled);
  if (suites.length === 0)
    throw new InputError(`Every suite has ${kind}.enabled set to false. Enable one, or name it.`);
  const workspace = new Workspace(options);
  // Suites run side by side, as they do on AWS, so that each has its whole slot.
  const outcomes = await workspace.withSuites(suites, (checked) =>
    Promise.allSettled(
      checked.map((ready) => {
        const { suite, golden } = ready.contract;
        if (kind === 'canary') for (const warning of canaryWarnings(suite, golden.cases)) workspace.warn(warning);
        return workspace.execute(ready, scheduledRun(ready.contract, slot), (plan) =>
          concludeRun(workspace.store, plan),
        );
      }),
    ),
  );
  return outcomes.map((outcome) => {
    if (outcome.status === 'rejected') throw outcome.reason;
    return outcome.value;
  });
}

/** Runs one 30-minute window of each suite. A window that has its verdict is reported, and not run again. */
export async function canary(options: ScheduledOptions): Promise<WindowReport[]> {
  return (await runSlot('canary', options)).filter((report) => report.kind === 'canary');
}

/** Runs each suite's whole set for one UTC day, at the gate's thresholds. */
export async function daily(options: ScheduledOptions): Promise<DailyReport[]> {
  return (await runSlot('daily', options)).filter((report) => report.kind === 'daily');
}
