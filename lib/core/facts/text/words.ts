import { memoised } from './memo';
import { pattern } from './pattern';

function setOf(words: string): ReadonlySet<string> {
  return new Set(words.split(' '));
}

const STOP_WORDS = setOf(
  'a an the of in on at for to from by with and or as is are was were be been being it its s that this these those their ' +
    'there which what who how has have had having do does did will would can could per our we i you your they he she his her ' +
    'so then than also into during about around approximately roughly nearly inc ltd llc plc corp co gmbh ended ending end ' +
    'year years fiscal get list query fetch read lookup find search',
);

// Spellings that mean one thing, which would otherwise look like different words.
const PHRASES: readonly [RegExp, string][] = [
  [
    pattern('g')`
      \b(?:year[- ](?:on|over|to)[- ]year|y\/y|yo y|(?:from|on|over|than|vs\.?|versus) (?:the )?(?:previous
      |prior|last) year|(?:a|one) year (?:ago|earlier|before))\b|同比`,
    ' yoy ',
  ],
  [
    /\b(?:month[- ](?:on|over|to)[- ]month|m\/m|mo m|(?:from|on|over|than|vs\.?|versus) (?:the )?(?:previous|prior|last) month)\b/g,
    ' mom ',
  ],
  [
    /\b(?:quarter[- ](?:on|over|to)[- ]quarter|q\/q|qo q|(?:from|on|over|than|vs\.?|versus) (?:the )?(?:previous|prior|last) quarter)\b/g,
    ' qoq ',
  ],
  [/\b(?:week[- ](?:on|over|to)[- ]week|w\/w|wo w)\b/g, ' wow '],
  [/\byear[- ]to[- ]date\b/g, ' ytd '],
  [/\bnon[- ](?=[a-z])/g, 'non'],
];

const SYNONYMS: Record<string, string> = {
  adj: 'adjusted',
  avg: 'average',
  mean: 'average',
  qty: 'quantity',
  rev: 'revenue',
  temp: 'temperature',
  max: 'maximum',
  min: 'minimum',
  star: 'rating',
  rated: 'rating',
  renew: 'renewal',
  spent: 'spend',
  spending: 'spend',
  expenditure: 'expense',
  grew: 'growth',
};

/** The intervals that a change may be measured over, in months. */
export const INTERVALS: Readonly<Record<string, number>> = { yoy: 12, qoq: 3, mom: 1, wow: 0.25 };

const stem: (word: string) => string = memoised((word) => {
  const singular = word.length > 3 ? word.replace(/ies$/, 'y').replace(/(?<=x|ss|ch|sh)es$|(?<![su])s$/, '') : word;
  return Object.hasOwn(SYNONYMS, singular) ? (SYNONYMS[singular] as string) : singular;
});

/** The words that carry meaning, evened out so that `adjustedSalesRevenue` and "adjusted sales revenues" are alike. */
export const wordsOf: (text: string) => readonly string[] = memoised((text) => {
  let plain = text
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .replaceAll('_', ' ');
  if (/[^ -~\n]/.test(plain)) plain = plain.normalize('NFKD').replace(/\p{M}/gu, '');
  if (/year|month|quarter|week|non|\/|o [ymqw]\b|同比/.test(plain))
    for (const [phrase, word] of PHRASES) plain = plain.replace(phrase, word);
  // Chinese has no spaces, so each character is a word.
  const words = plain.match(/[a-z\d]+|\p{Script=Han}|[^\P{L}\p{Script=Han}]+/gu) ?? [];
  return words.filter((word) => !STOP_WORDS.has(word)).map(stem);
});

/** Words that say nothing of what a figure measures. */
export const EMPTY_WORDS = setOf(
  'value amount figure number data result row item record answer final output response detail info main summary explanation ' +
    'came come stood stand reached reach reported report recorded posted showed show shown according based here now currently ' +
    'current just only exactly left right text frac versus vs compared against respectively while but up down 的 为 是 了 在',
);

export const METRIC_WORDS = setOf(
  'revenue sale income profit loss margin cost expense spend price fee tax asset liability equity debt cash balance earning ' +
    'ebitda ebit pipeline booking order unit count total net gross rate ratio growth change share volume score rating ' +
    'budget forecast target quota churn arr mrr headcount interest dividend payment receivable payable inventory average ' +
    'depreciation amortization compensation capital ticket user visit click conversion latency uptime weight size 收 入 润 额 率 本',
);

export type WordCounts = ReadonlyMap<string, number>;

export function countWords(words: readonly string[]): WordCounts {
  const counts = new Map<string, number>();
  for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  return counts;
}
