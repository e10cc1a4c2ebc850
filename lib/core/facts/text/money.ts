const CODES = 'USD EUR GBP JPY CNY CHF CAD AUD NZD HKD SGD TWD INR KRW BRL MXN SEK NOK DKK PLN ZAR AED ILS RUB'.split(
  ' ',
);

// A bare $ or ¥ stands for several currencies, and is kept as the sign.
const SIGNS: Record<string, string> = {
  US$: 'USD',
  A$: 'AUD',
  AU$: 'AUD',
  C$: 'CAD',
  CA$: 'CAD',
  HK$: 'HKD',
  S$: 'SGD',
  NZ$: 'NZD',
  NT$: 'TWD',
  R$: 'BRL',
  $: '$',
  '€': 'EUR',
  '£': 'GBP',
  '¥': '¥',
  '￥': '¥',
  '₹': 'INR',
  '₩': 'KRW',
  RMB: 'CNY',
  Rs: 'INR',
};
const NAMES: Record<string, string> = {
  'us dollar': 'USD',
  'u.s. dollar': 'USD',
  'canadian dollar': 'CAD',
  'australian dollar': 'AUD',
  dollar: '$',
  buck: '$',
  euro: 'EUR',
  'pounds sterling': 'GBP',
  sterling: 'GBP',
  yen: 'JPY',
  yuan: 'CNY',
  renminbi: 'CNY',
  rupee: 'INR',
  'swiss franc': 'CHF',
  美元: 'USD',
  欧元: 'EUR',
  英镑: 'GBP',
  日元: 'JPY',
  港元: 'HKD',
  人民币: 'CNY',
  元: 'CNY',
};
const SIGN_FAMILIES: Record<string, readonly string[]> = {
  $: ['USD', 'CAD', 'AUD', 'NZD', 'HKD', 'SGD', 'TWD', 'MXN'],
  '¥': ['JPY', 'CNY'],
};

function alternatives(words: readonly string[]): string {
  return words.map((word) => word.replace(/[$.]/g, '\\$&')).join('|');
}

function inEitherCase(word: string): string {
  return word.replace(/\./g, '\\.').replace(/[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`);
}

const LETTERED_SIGNS = alternatives([...CODES, ...Object.keys(SIGNS).filter((sign) => /^\w/.test(sign))]);
export const CURRENCY_SIGN = `(?:(?<![A-Za-z])(?:${LETTERED_SIGNS})(?![A-Za-z]{2})|[$€£¥￥₹₩])`;
export const CURRENCY_NAME = `(?:${Object.keys(NAMES).map(inEitherCase).join('|')})[sS]?(?![a-zA-Z])`;
const ANY_CURRENCY = new RegExp(`${CURRENCY_SIGN}|(?<![A-Za-z])${CURRENCY_NAME}`, 'g');

export function currencyOf(written: string): string | undefined {
  const name = written.toLowerCase();
  return (
    SIGNS[written] ??
    NAMES[name] ??
    NAMES[name.replace(/s$/, '')] ??
    CODES.find((code) => code === written.toUpperCase())
  );
}

export function currenciesIn(text: string): string[] {
  return [...new Set(text.match(ANY_CURRENCY))].flatMap((written) => currencyOf(written) ?? []);
}

export function isSameCurrency(a: string, b: string): boolean {
  return a === b || (SIGN_FAMILIES[a]?.includes(b) ?? false) || (SIGN_FAMILIES[b]?.includes(a) ?? false);
}

const SCALES: Record<string, number> = {
  hundred: 1e2,
  thousand: 1e3,
  k: 1e3,
  tsd: 1e3,
  千: 1e3,
  万: 1e4,
  萬: 1e4,
  lakh: 1e5,
  million: 1e6,
  m: 1e6,
  mm: 1e6,
  mn: 1e6,
  mil: 1e6,
  mln: 1e6,
  mio: 1e6,
  百万: 1e6,
  crore: 1e7,
  千万: 1e7,
  亿: 1e8,
  億: 1e8,
  billion: 1e9,
  b: 1e9,
  bn: 1e9,
  bln: 1e9,
  mrd: 1e9,
  trillion: 1e12,
  t: 1e12,
  tn: 1e12,
  万亿: 1e12,
};

const SCALE_NAMES = ['hundred', 'thousand', 'million', 'billion', 'trillion', 'lakh', 'crore'].map(inEitherCase);
export const SCALE_WORD = `(?:(?:${SCALE_NAMES.join('|')})[sS]?|[MmBb]l?n|[Mm]i[lo]|Mrd|Tsd|tn)(?![A-Za-z])|万亿|百万|千万|[千万萬亿億]`;

export function scaleOf(written: string): number | undefined {
  const word = written.toLowerCase();
  return SCALES[word] ?? SCALES[word.replace(/s$/, '')];
}

const NOTED_SCALE = '(thousand|million|billion|lakh|crore)s?\\b';
const SCALE_NOTE = new RegExp(
  [
    `(?:\\bin(?=[tmb])|\\b(?:in|of)\\s+(?:\\S{1,4}\\s+)?|[($€£¥]\\s?|^\\s*|\\b(?:${CODES.join('|')}|RMB|dollars)\\s+)${NOTED_SCALE}`,
    "(?<![\\d,.])(?:[’'‘`$€£(]\\s?|\\bin\\s|^\\s*)(000)[’']?s?(?![\\d,])",
    `(?:[$€£¥]|\\b(?:${CODES.join('|')}|RMB))\\s?[’']?(k|mm?|mn|bn?)\\b`,
    '[(（](k|M|MM|bn|B)[)）]',
    '(?<![\\d.] ?)(万|亿|千|百万)美?元',
  ].join('|'),
  'gi',
);

/** The scales that notes such as "in millions", "$'000" and "£m" declare. */
export function scaleNotesIn(text: string): number[] {
  if (!/illion|thousand|000|lakh|crore|[$€£¥(（元]|[A-Z]{3}/i.test(text)) return [];
  const notes = [...text.matchAll(SCALE_NOTE)].filter(
    // "millions of users" is a manner of speaking.
    (match) =>
      !/^ of (?!(?:\S+ ){0,2}(?:dollars|euros|pounds|shares|yen|[$€£]|[A-Z]{3}))/i.test(
        text.substr(match.index + match[0].length, 30),
      ),
  );
  return [...new Set(notes.map((match) => scaleOf(match.slice(1).find(Boolean) ?? '') ?? 1e3))];
}

export function withoutMoneyNotes(text: string): string {
  return text.replace(SCALE_NOTE, ' ').replace(ANY_CURRENCY, ' ');
}
