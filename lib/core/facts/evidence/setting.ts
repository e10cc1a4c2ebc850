import { memoised } from '../text/memo';
import { currenciesIn, currencyOf, scaleNotesIn, scaleOf } from '../text/money';
import { joinPeriods } from '../text/periods';
import { splitPeriod } from '../text/times';
import { PERCENT, unitOf, unitOfKey } from '../text/units';
import { type Evidence, type Notation, roleOf, type Setting } from './fact';

/** Amounts per share are exempt from a statement's "in millions". */
export const PER_SHARE = /per (?:\w+ )?(?:share|unit)|\bEPS\b/i;

export function nest(outer: Setting, inner: Setting): Setting {
  return {
    labels:
      inner.labels.length > 0
        ? [...outer.labels, ...inner.labels.filter((label) => !outer.labels.includes(label))]
        : outer.labels,
    period: joinPeriods(outer.period, inner.period),
    currency: inner.currency ?? outer.currency,
    scale: inner.scale ?? outer.scale,
    unit: inner.unit ?? outer.unit,
  };
}

/** The currency, scale and unit that a note such as "(in millions of €)" or "Weight (kg)" declares. */
export const notationOf: (text: string) => Notation = memoised((text) => {
  const bracketed = /[([](?:in )?([^()[\]]{1,16})[)\]]\s*$/.exec(text)?.[1];
  const isPercent = /(?<![\d.] ?)%|\bpercent(?:age)?\b/i.test(text);
  return {
    currency: currenciesIn(text)[0],
    scale: scaleNotesIn(text)[0],
    unit: isPercent ? PERCENT : bracketed ? unitOf(bracketed) : undefined,
  };
});

/** What a header, a row's title or a record's text value says of the figures beside it. */
export function settingOfName(evidence: Evidence, name: string, field?: string): Setting {
  const { period, rest } = splitPeriod(name);
  if (period) evidence.periods.push(period);
  const { currency, scale, unit } = notationOf(name);
  return { labels: evidence.label(rest, (text) => roleOf(text, field)), period, currency, scale, unit };
}

/** The same for a key, whose notation is in its words: `revenue_usd_m`, `churnPct`, `distance_km`. */
export function settingOfKey(evidence: Evidence, key: string, field?: string): Setting {
  if (/\s/.test(key) || !/[a-z]/.test(key)) return settingOfName(evidence, key, field);
  const words = key
    .replace(/([a-z])([A-Z\d])/g, (whole, a, b) => (/[qhy]\d/.test(whole) ? whole : `${a} ${b}`))
    .split(/[_ ]+/);
  const last = words.length > 1 ? (words.at(-1)?.toLowerCase() ?? '') : '';
  const currencyWord = words.find((word) => word.length === 3 && currencyOf(word) !== undefined);
  const isCents = last === 'cents';
  const isAmbiguous =
    /^(?:m|mm|b|t)$/.test(last) && !currencyWord && !/revenue|sales|income|profit|cost|cap|amount|value/i.test(key);
  const scale = isCents ? 0.01 : isAmbiguous ? undefined : scaleOf(last);
  const unit = /^(?:pct|percent)/i.test(key) ? PERCENT : scale || last === 'min' ? undefined : unitOfKey(last);
  const named = words.filter(
    (word, index) =>
      word !== currencyWord &&
      !((scale || (unit && (last.length <= 3 || unit.dimension === 'time'))) && index === words.length - 1),
  );
  const setting = settingOfName(
    evidence,
    named.join(' '),
    field ?? (/_|^[a-z]+[A-Z]/.test(key) ? 'metric' : undefined),
  );
  return {
    ...setting,
    currency: currencyWord ? currencyOf(currencyWord) : setting.currency,
    scale: scale ?? setting.scale,
    unit: unit ?? setting.unit,
  };
}
