import type { Slip } from './bind/match';
import type { Fact } from './evidence/fact';
import { describePeriod } from './text/periods';

const SIGNS: Record<string, string> = { USD: '$', $: '$', EUR: '€', GBP: '£', '¥': '¥' };
const SCALE_NAMES = new Map([
  [1e3, ' thousand'],
  [1e6, ' million'],
  [1e9, ' billion'],
  [1e12, ' trillion'],
]);

const PLAIN = new Intl.NumberFormat('en-US', { maximumFractionDigits: 4 });
const WITH_CENTS = new Intl.NumberFormat('en-US', { minimumFractionDigits: 2, maximumFractionDigits: 4 });

export function formatNumber(value: number): string {
  return PLAIN.format(value);
}

export function formatFact({
  value,
  step,
  scale = 1,
  currency,
  unit,
  date,
}: Pick<Fact, 'value' | 'step' | 'scale' | 'currency' | 'unit' | 'date'>): string {
  if (date) return describePeriod(date);
  const scaleName = SCALE_NAMES.get(scale) ?? '';
  const digits = (currency && step < 1 && scale === 1 ? WITH_CENTS : PLAIN).format(
    Math.abs(value) * (scaleName ? 1 : scale),
  );
  const sign = currency === undefined ? '' : (SIGNS[currency] ?? `${currency} `);
  return `${value < 0 ? '-' : ''}${sign}${digits}${scaleName}${unit ? `${unit.name === '%' ? '' : ' '}${unit.name}` : ''}`;
}

/** `get_revenue → rows[2].amount is $410.08` */
export function citeFact(fact: Fact): string {
  return `${fact.source} ${fact.origin === 'prose' || fact.origin === 'said' ? 'has' : 'is'} ${formatFact(fact)}`;
}

/** What sets a fact apart from another: its own labels, and its period. */
export function distinguish(fact: Fact, other: Fact | undefined): string {
  const labels = fact.labels.filter((label) => !other?.labels.includes(label)).map((label) => label.text.slice(0, 60));
  const [period, otherPeriod] = [fact.period, other?.period].map((each) => each && describePeriod(each));
  return [...labels.slice(0, 2), ...(period && period !== otherPeriod ? [period] : [])].join(', ');
}

export function describeSlip(slip: Slip): string {
  if (slip.of !== 'scale')
    return { currency: 'another currency', unit: 'another unit', direction: 'the other direction' }[slip.of];
  return slip.factor > 1
    ? `${formatNumber(slip.factor)} times smaller`
    : `${formatNumber(Math.round(1 / slip.factor))} times larger`;
}
