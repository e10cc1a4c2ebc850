import { daily } from '../adapters/local/scheduled';
import type { DailyReport } from '../core/canary/conclude';
import { parseTime } from '../core/canary/slots';
import type { ScheduledFlags } from './flags';
import { outcomeHeadline } from './presenter';
import type { Headline } from './scorecard';
import { openSuites } from './suites';

function dayHeadline(report: DailyReport): Headline {
  const newer = report.late ? 'a newer day already has its verdict, so no ticket.' : 'no ticket.';
  return {
    ...outcomeHeadline(report),
    consequence: `Day ${report.slot?.slice(0, 10)}: ${report.ticket ? 'ticket.' : newer}`,
  };
}

export async function dailyCommand(flags: ScheduledFlags): Promise<number> {
  const at = flags.at === undefined ? undefined : parseTime(flags.at);
  const { options, presenter } = await openSuites(flags, 'run the same day again to carry on');
  return presenter.present(daily({ ...options, at }), dayHeadline);
}
