/** A number as written: 1,234.56, 1.234,56, 1 234,56, 1'234.56, 12,34,567 or .5. */
export const NUMERAL = [
  "\\d{1,3}(?:(?:[,'’\\u00a0\\u202f]|\\{,\\}|\\\\,)\\d{3})+(?!\\d)(?:\\.\\d+|(?<!,\\d{3}),\\d\\d?(?!\\d))?",
  '\\d\\d?(?:,\\d\\d)+,\\d{3}(?!\\d)(?:\\.\\d+)?',
  '[1-9]\\d{0,2}(?:\\.\\d{3})+,\\d+',
  '[1-9]\\d{0,2}(?:\\.\\d{3}){2,}(?!\\d)',
  '\\d{1,3}(?: \\d{3})+(?:,\\d\\d?(?!\\d)|(?= ?(?:€|EUR)(?! ?\\d)))',
  '(?<!\\d,)\\d+,\\d\\d?(?![\\d]|[.,]\\d)',
  '\\d+(?:\\.\\d+)?(?:[eE][-+]\\d\\d?(?!\\d))?',
  '(?<![\\w.)])\\.\\d+',
].join('|');

export interface Numeral {
  readonly value: number;
  /** The worth of the last digit shown. */
  readonly step: number;
  /** 1.234 may be a thousand times that. */
  readonly mayBeGrouped: boolean;
}

export function readNumeral(written: string): Numeral {
  const hasDecimalComma = /,\d\d?$|\.\d{3},\d+$/.test(written);
  const hasGroupingDots = hasDecimalComma || /\.\d{3}\./.test(written);
  const plain = hasGroupingDots ? written.replace(/[^\d,]/g, '').replace(',', '.') : written.replace(/[^\d.eE+-]/g, '');
  const [point, mark] = [plain.indexOf('.'), plain.search(/e/i)];
  const decimals = point < 0 ? 0 : (mark < 0 ? plain.length : mark) - point - 1;
  return {
    value: Number(plain),
    step: 10 ** ((mark < 0 ? 0 : Number(plain.slice(mark + 1))) - decimals),
    mayBeGrouped: /^[1-9]\d{0,2}\.\d{3}$/.test(written),
  };
}

const SMALL =
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen'.split(
    ' ',
  );
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');

function capitalisable(words: readonly string[]): string {
  return words.map((word) => `[${word[0]}${word[0]?.toUpperCase()}]${word.slice(1)}`).join('|');
}

export const NUMBER_WORD = [
  `\\b(?:(?:${capitalisable(TENS)})(?:[- ](?:${SMALL.slice(1, 10).join('|')}))?|${capitalisable(SMALL)})(?: and a half)?\\b`,
  '\\b(?:[Hh]alf )?an?(?= (?:hour|million|billion)\\b)',
  '\\ba dozen\\b',
].join('|');

export function readNumberWord(written: string): Numeral {
  if (/^an?$/.test(written)) return { value: 1, step: 1, mayBeGrouped: false };
  const worth = (word: string): number =>
    word === 'dozen'
      ? 12
      : word === 'half'
        ? 0.5
        : TENS.includes(word)
          ? 20 + 10 * TENS.indexOf(word)
          : Math.max(SMALL.indexOf(word), 0);
  const value = written
    .toLowerCase()
    .split(/[- ]/)
    .reduce((sum, word) => sum + worth(word), 0);
  return { value, step: Number.isInteger(value) ? 1 : 0.1, mayBeGrouped: false };
}
