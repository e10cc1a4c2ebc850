import type { Claim } from '../claims/claim';
import type { Evidence } from '../evidence/fact';
import type { Figure } from '../text/figures';
import { comparePeriods, dayNumberOf, type Period, readingsOf } from '../text/periods';

const DAY_SECONDS = 86_400;
const RELATIVE_DAY =
  /\b(?:tomorrow|yesterday|(?:next|following|previous) (?:day|week|month|year|\w+day)|day (?:after|before)|overnight|local time)\b|\+1\b/i;
const CLOCK_TIME = /\d:\d\d/;

function isEdgeOfMonth(date: Period): boolean {
  return date.day === 1 || new Date((dayNumberOf(date) + 1) * DAY_SECONDS * 1000).getUTCDate() === 1;
}

/** Whether a date that is no fact's value still follows from the evidence: a header, a period's end, or a count of days. */
export function followsFromEvidence(
  claim: Claim,
  evidence: Evidence,
  figures: readonly Figure[],
  question: string,
): boolean {
  const { date } = claim;
  if (!date) return false;
  // A month is doubted only against evidence that is dated to the day.
  if (!date.day)
    return (
      evidence.periods.every(({ day }) => !day) ||
      evidence.periods.some((period) => period.year && comparePeriods(date, period) !== 'apart') ||
      /\b(?:by|until|next|since|expect\w*)\b/i.test(claim.clause)
    );
  const known = (outcome: string): boolean =>
    evidence.periods.some((period) => period.year && comparePeriods(date, period) === outcome && !period.day);
  if (evidence.periods.some((period) => period.day && comparePeriods(date, period) === 'same')) return true;
  // A statement's header gives the day once, for each of the years under it.
  const isGiven = (part: Period): boolean =>
    evidence.periods.some((period) =>
      part.day ? period.day === part.day && period.month === part.month : period.year === part.year && !period.month,
    );
  if (date.year && isGiven({ ...date, year: undefined }) && isGiven({ year: date.year })) return true;
  // "As of 31 December 2019" names the period of a figure. A date that stands alone is itself the claim.
  if (
    isEdgeOfMonth(date) &&
    /\b(?:as (?:of|at)|end(?:ed|ing|s)?|through|from|to|at)\b/i.test(claim.clause) &&
    known('overlapping')
  )
    return true;

  const durations = [
    ...figures,
    ...evidence.facts.filter(({ origin }) => origin === 'said' || origin === 'prose'),
  ].flatMap(({ unit, value }) =>
    unit?.dimension === 'time' && unit.factor >= DAY_SECONDS ? (value * unit.factor) / DAY_SECONDS : [],
  );
  const isRelative = RELATIVE_DAY.test(`${claim.sentence} ${question}`);
  return evidence.facts.some(({ date: other }) =>
    readingsOf(date).some((reading) => {
      const days = other
        ? Math.abs(
            dayNumberOf({ ...reading, year: reading.year ?? other.year }) -
              dayNumberOf({ ...other, year: other.year ?? reading.year }),
          )
        : Number.NaN;
      // A time past midnight, or in another zone, falls on the next day.
      return (
        days <= (isRelative ? 7 : CLOCK_TIME.test(claim.sentence) ? 1 : 0) ||
        durations.some((duration) => Math.abs(duration - days) <= (duration >= 28 ? 2 : 0))
      );
    }),
  );
}
