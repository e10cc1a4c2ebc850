export type WindowVerdict = 'healthy' | 'breached' | 'inconclusive';

// A window samples few cases, so one dip is usually noise, and false pages teach on-call to ignore real ones.
export const BREACHES_TO_PAGE = 3;
// Breaches that lie further apart than this are separate events.
const LONGEST_GAP = 3;

export interface Streak {
  readonly streak: number;
  readonly page: boolean;
  /** The number of the last breached window in the streak. */
  readonly last_breach?: number;
}

export const NO_STREAK: Streak = { streak: 0, page: false };

/** The streak after one more window. Windows that have no verdict count as inconclusive. */
export function extendStreak(before: Streak, windowNumber: number, verdict: WindowVerdict): Streak {
  if (verdict === 'healthy') return NO_STREAK;
  const isBreach = verdict === 'breached';
  const gap = windowNumber - (before.last_breach ?? -Infinity) - (isBreach ? 1 : 0);
  const streak = (gap > LONGEST_GAP ? 0 : before.streak) + (isBreach ? 1 : 0);
  return {
    streak,
    page: before.page || streak >= BREACHES_TO_PAGE,
    last_breach: isBreach ? windowNumber : before.last_breach,
  };
}

/** What the page alarm reads. It stays up through a restarted count, because only a healthy window clears a page. */
export function pagingLevel({ streak, page }: Pick<Streak, 'streak' | 'page'>): number {
  return page ? Math.max(streak, BREACHES_TO_PAGE) : streak;
}
