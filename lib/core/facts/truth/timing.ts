import type { Claim } from '../claims/claim';
import { comparePeriods, describePeriod, type Period } from '../text/periods';
import { readTimes, type TimeMention } from '../text/times';
import { type DatedPeriod, datePeriod } from './calendar';
import type { Clock, Truth } from './resolve';

const RELATIVE =
  /\b(?:(?:this|last|next) (?:fiscal )?(?:week|month|quarter|year)|(?:last|past) \d+ days|today|yesterday|tomorrow)\b/gi;
const PART_OF_A_STRETCH = /\b(?:end\w*|quarter|half|year|through|since|until|as of|to date|between|from)\b/i;

function relativePeriodsIn(text: string, { now, fiscalStart }: Clock): DatedPeriod[] {
  return (text.match(RELATIVE) ?? []).flatMap((phrase) => datePeriod(phrase, now, fiscalStart) ?? []);
}

function overlaps({ start, end }: DatedPeriod, { period_start = '', period_end = '' }: Truth): boolean {
  return start <= period_end && end >= period_start;
}

/** Whether the answer puts the figure in the fact's period. Undefined if it names none. */
export function isInPeriod(
  claim: Claim,
  truth: Truth,
  questions: readonly string[],
  clock: Clock,
): boolean | undefined {
  if (!truth.period) return undefined;
  // An agent may call its newest data "last quarter". The words count only where the question used such words too.
  const relative =
    relativePeriodsIn(questions[0] ?? '', clock).length > 0 ? relativePeriodsIn(claim.clause, clock) : [];
  if (relative.length > 0) return relative.some((dated) => overlaps(dated, truth));

  // "As of 5 October" dates the answer, and not its figure.
  const isOfFigure = (period: Period): boolean => !period.day || !/\bas of\b/i.test(claim.sentence);
  const ownScopes = claim.scopes().slice(0, -Math.min(questions.length, 4));
  const said = ownScopes.map(({ periods }) => periods.filter(isOfFigure)).find((periods) => periods.length > 0);
  const [wanted, rangeEnd] = readTimes(truth.period);
  if (!said || !wanted) return undefined;
  return said.some((period) => {
    if (rangeEnd) {
      const dated = datePeriod(describePeriod(period), clock.now, clock.fiscalStart);
      return !dated || overlaps(dated, truth);
    }
    const isOnlyAPart = period.month && !period.day && !wanted.period.month && said.length === 1;
    if (isOnlyAPart && !PART_OF_A_STRETCH.test(claim.sentence)) return false;
    // "Q3" may be the fiscal or the calendar quarter.
    return [1, clock.fiscalStart].some((start) => comparePeriods(period, wanted.period, start) !== 'apart');
  });
}

/** Whether a period is no coarser than the wanted one, and agrees with it. */
export function statesDate(period: Period, wanted: Period, { fiscalStart }: Clock): boolean {
  const finest = wanted.day
    ? period.day
    : wanted.month
      ? period.month
      : period.year && (!wanted.quarter || (period.quarter ?? period.month));
  return Boolean(finest) && comparePeriods(period, wanted, fiscalStart) !== 'apart';
}

/** The answer's dates, also those given as "today" or "tomorrow". */
export function datesIn(text: string, { now, fiscalStart }: Clock): TimeMention[] {
  const relative = [...text.matchAll(RELATIVE)].flatMap((match) => {
    const period = datePeriod(match[0], now, fiscalStart)?.period;
    return period ? { start: match.index, end: match.index + match[0].length, period } : [];
  });
  return [...readTimes(text), ...relative].sort((a, b) => a.start - b.start);
}
