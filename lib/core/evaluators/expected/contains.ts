// A figure in the expected text must stand whole in the answer: "$410.08" is not in "$410.089" or "$410.08 Million".

const MARKUP = '(?:[*_`"”+]|</?\\w+>)*';
// A line may wrap between a figure and its scale. A blank line ends the figure.
const SPACE = '[^\\S\\n]*\\n?[^\\S\\n]*';
const SCALE_WORDS = 'hundred|thousand|million|billion|trillion|lakh|crore|mill?|mio|mln|mrd|bil|bln|bn|mn|mm|tn';
const SCALE_WORD = new RegExp(
  `^${MARKUP}${SPACE}(?:(?:USD|EUR|GBP) )?(?:-|\\((?:in )?)?${MARKUP}(?:${SCALE_WORDS})s?(?![a-z])`,
  'i',
);
const SCALE_LETTER = new RegExp(`^${MARKUP}(?: ?[kmbtKMBT](?![\\p{L}\\d&/-])| ?[百千万萬亿億])`, 'u');
const MORE_DIGITS = /^(?:[.,'’]?\d+|e[-+]?\d+\b)/i;
const SPACED_GROUP = /^ \d{3}(?!\d)/;
const DIGITS_BEFORE = /(?:\d[.,'’]?|(?<![\p{L}.)])\.)$/u;
const MINUS_BEFORE = /(?<![\p{L}\d%-])[-−–][*_]*[$€£¥]?$/u;
const OTHER_DOLLAR = /(?<![\p{L}])(?!US$)[A-Z]{1,3}$/u;
const CONTEXT_LENGTH = 40;

/** What follows a match and changes its last figure, if anything does. */
function extensionAfter(wanted: string, after: string): string | undefined {
  const [, letter, figure] = /(\p{Script=Latin}?)(\d[\d,.]*)$/u.exec(wanted.slice(-40)) ?? [];
  if (!figure || !/\d$/.test(figure)) return undefined;
  // The digits of a label, such as Q3, take no decimals or scale.
  if (letter && figure.length <= 2) return /^\d+/.exec(after)?.[0];
  // Zeros after the decimal point leave the value as it is. Three of them may be a group of thousands.
  const zeros = (/\.(\d{1,2}|\d{4,})$/.test(figure) ? /^0+(?!\d)/ : /^\.0{1,2}(?!\d)/).exec(after)?.[0] ?? '';
  const rest = after.slice(zeros.length);
  const group = /^\d{1,3}$/.test(figure) ? SPACED_GROUP.exec(rest) : null;
  // Without a currency, "5 m" is a length.
  const letterAfter = /[$€£¥]/.test(wanted) || !/^ [mbt]/.test(rest) ? SCALE_LETTER.exec(rest) : null;
  const more = MORE_DIGITS.exec(rest) ?? SCALE_WORD.exec(rest) ?? letterAfter ?? group;
  return more ? zeros + more[0] : undefined;
}

/** What precedes a match and changes its first figure, if anything does. */
function extensionBefore(wanted: string, before: string): string | undefined {
  if (!/^[$€£¥]?\d/.test(wanted)) return undefined;
  const changesDigits = /^\d/.test(wanted) && DIGITS_BEFORE.test(before);
  const changesCurrency = wanted.startsWith('$') && OTHER_DOLLAR.test(before);
  return changesDigits || changesCurrency || MINUS_BEFORE.test(before) ? /\S*$/.exec(before)?.[0] : undefined;
}

/** Whether the text is there, and if it is only there as part of another figure, that figure. */
export function findWhole(
  answer: string,
  wanted: string,
  searchable: string = answer,
): { found: boolean; near?: string } {
  let near: string | undefined;
  for (let start = searchable.indexOf(wanted); start >= 0; start = searchable.indexOf(wanted, start + 1)) {
    const end = start + wanted.length;
    const before = extensionBefore(wanted, answer.slice(Math.max(start - CONTEXT_LENGTH, 0), start));
    const after = extensionAfter(wanted, answer.slice(end, end + CONTEXT_LENGTH));
    if (before === undefined && after === undefined) return { found: true };
    near ??= `${before ?? ''}${answer.slice(start, end)}${after ?? ''}`;
  }
  return { found: false, near };
}
