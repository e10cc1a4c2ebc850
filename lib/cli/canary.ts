import { canary } from '../adapters/local/scheduled';
import type { WindowReport } from '../core/canary/conclude';
import { parseTime } from '../core/canary/slots';
import { BREACHES_TO_PAGE } from '../core/canary/streak';
import type { ScheduledFlags } from './flags';
import type { Headline } from './scorecard';
import { openSuites } from './suites';

function consequenceOf({ verdict, streak, page, late }: WindowReport): string {
  if (late) return 'a newer window already has its verdict, so this one raises no alarm.';
  if (page && verdict === 'breached' && streak >= BREACHES_TO_PAGE) return `${streak} breached windows in a row: page.`;
  if (page) return 'the page stands until a window is healthy.';
  if (verdict === 'breached') return `breach ${streak} of the ${BREACHES_TO_PAGE} in a row that page.`;
  return streak > 0 ? `the streak of breaches stays at ${streak}.` : 'no page.';
}

export function windowHeadline(report: WindowReport): Headline {
  const word = report.page && report.verdict === 'breached' ? 'PAGE' : report.verdict.toUpperCase();
  return { word, consequence: `Window ${report.slot?.slice(0, 16).replace('T', ' ')} UTC: ${consequenceOf(report)}` };
}

export async function canaryCommand(flags: ScheduledFlags): Promise<number> {
  const at = flags.at === undefined ? undefined : parseTime(flags.at);
  const { options, presenter } = await openSuites(flags, 'run the same window again to carry on');
  return presenter.present(canary({ ...options, at }), windowHeadline);
}
