import { CURRENCY_NAME, CURRENCY_SIGN, currencyOf, SCALE_WORD, scaleOf } from './money';
import { NUMBER_WORD, NUMERAL, type Numeral, readNumberWord, readNumeral } from './numerals';
import { readTimes, type Span, type TimeMention } from './times';
import { type Unit, unitAt } from './units';

export interface Quantity extends Numeral {
  /** What the value is to be multiplied by, if that was stated. */
  scale?: number;
  currency?: string;
  unit?: Unit;
}

/** A number in a text, with the signs and words that belong to it. */
export interface Figure extends Quantity {
  value: number;
  start: number;
  end: number;
  /** Part of a name or an id, and no amount. */
  isName: boolean;
  isWord: boolean;
  /** Set where a sign or brackets are written. */
  isSigned: boolean;
  hedge?: 'about' | 'over' | 'under';
  /** The other end of "4–5" or "between 4 and 5". */
  rangeWith?: Figure;
}

// Addresses, versions, phone numbers, clock times, and other runs of digits that measure nothing.
const NOT_AMOUNTS = [
  'https?://[^\\s"\')\\]]+',
  '\\b[\\da-f]{8}(?:-[\\da-f]{4}){3}-[\\da-f]{12}\\b',
  '\\+\\d{1,3}[ .-]\\(?\\d{1,4}\\)?(?:[ .-]\\d{2,8}){2,4}',
  '(?:\\b1[ -])?(?:\\(\\d{3}\\) ?|\\b\\d{3}[.-])\\d{3}[.-]\\d{4}\\b',
  '\\b\\d+(?:\\.\\d{1,2}){2,}\\b',
  '\\d\\d?(?::\\d\\d?){1,2}(?![\\d]|[.,]\\d)(?:\\.\\d+)?(?:\\+\\d\\b)?',
  '\\b\\d\\d?(?:\\.\\d\\d)?(?: ?(?:[-–]|to) ?\\d\\d?(?::\\d\\d)?)? ?(?:[AP]M\\b|[ap]m\\b|[ap]\\.m\\.|o.clock)',
  '\\b24/7\\b',
].join('|');

const NUMBER = new RegExp(`(${NOT_AMOUNTS})|(${NUMERAL})|${NUMBER_WORD}`, 'g');
const SIGN = '(?:(?<![\\w%)\\]-])([-−–+])|(\\())';
const BEFORE = new RegExp(`(?<=${SIGN}?(?:\\\\?(${CURRENCY_SIGN})\\\\?\\s{0,3}\\$?(?:([-−–])|(\\() ?)?)?)`, 'y');
const GAP = '[*_]{0,2}(?:\\\\[ ,;]|[ \\u00a0\\u202f-])?(?:\\s?\\\\text\\{ ?)?[*_]{0,2}';
// A line may wrap between a figure and its scale. "Millions" at the start of a line is a table's note.
const WRAP = ' ?\\r?\\n ?(?=(?:[mb]illion|thousand)\\b)';
const SCALE_AFTER = new RegExp(
  `(?:${WRAP}|${GAP})(${SCALE_WORD})|( ?)(MM|mm|[kKMBmbT])(?![A-Za-z\\d/&]|-[A-Za-z])`,
  'y',
);
const CURRENCY_AFTER = new RegExp(
  `[ \\u00a0\\u202f]?(${CURRENCY_NAME}|${CURRENCY_SIGN}(?![A-Za-z]|\\s{0,3}[-(]?\\.?\\d))`,
  'y',
);
const CENTS = /[ -]cents?\b|¢/y;
const AND_A_HALF = / and a half\b/y;
const POUNDS = / pounds\b(?! of\b (?!sales|revenue|turnover|profit)| sterling)/y;
const CLOSING = / ?\)/y;
const ORDINAL_ENDING = /(?:st|nd|rd|th)\b/y;

const HEDGE = new RegExp(
  [
    '(?<=(?:(\\b(?:about|around|approx(?:imately|\\.)?|roughly|nearly|almost|circa|close to|near|some',
    '|(?<!add(?:s|ed|ing)? )up to|as (?:high|low|much) as)|~|大?约)',
    '|(\\b(?:over|above|(?:more|greater|higher) than|at least|exceed(?:s|ed|ing)?|in excess of|upwards of)|>=?|≥|超过)',
    '|(\\b(?:under|below|(?:less|lower|fewer) than|at most|within)|<=?|≤|不到))\\s?[*_]{0,2})',
  ].join(''),
  'iy',
);

const ID_WORDS = [
  'word count:|id|no\\.|number|code|version|ref|step|item|note|page|section|chapter|table|figure|option|flight',
  'room|suite|route|ticket|invoice|order|case|level|tier|phase|round|zip|ext\\.?',
  'ending(?: in| with)?|digits|top|model|series|rule|part',
].join('|');
const AFTER_ID_WORD = new RegExp(
  `(?<=(?:\\b(?:${ID_WORDS}) ?[#*"']{0,2}|\\b(?:id|code|zip)(?: is|\\W{0,2}:) ?[*]{0,2} ?|#))`,
  'iy',
);
const IN_WORD = /(?<=[A-Za-z_]|[A-Za-z]-|[A-Za-z]\d+[-.])(?<!\d ?[x×])/y;
const AFTER_PROPER_NOUN = /(?<=[\w,] (?:[A-Z][\w+-]*|[a-z]+[A-Z]\w*) )/y;
const BEFORE_STREET =
  / (?:[NSEW]\.? )?(?:[A-Z\d]\w+ ){1,3}(?:St|Ave|Rd|Blvd|Dr|Street|Avenue|Road|Drive|Way|Lane|Boulevard)\b/y;
const LIST_MARK =
  /(?<=(?:^|\n)[ \t>#*_-]*)\d\d?(?:\.\d\d?)?[.)][*_]*\s|(?<=[(^[])\d[)\]]|(?<=[.:;] )\d[.)] (?=[A-Z*])/y;

/** Every figure is made with all of its fields, so that the engine keeps one shape for them. */
export function bareFigure({ value, step, mayBeGrouped }: Numeral, { start, end }: Span): Figure {
  return {
    value,
    step,
    mayBeGrouped,
    scale: undefined,
    currency: undefined,
    unit: undefined,
    start,
    end,
    isName: false,
    isWord: false,
    isSigned: value < 0,
    hedge: undefined,
    rangeWith: undefined,
  };
}

function at(sticky: RegExp, text: string, position: number): RegExpExecArray | null {
  sticky.lastIndex = position;
  return sticky.exec(text);
}

/** Takes in the scale, currency or unit that follow the digits, and gives the position after them. */
function readEnding(text: string, position: number, figure: Quantity): number {
  let end = position;
  const [scaled, word, space, letter] = at(SCALE_AFTER, text, end) ?? [];
  const currencyFollows = scaled !== undefined && at(CURRENCY_AFTER, text, end + scaled.length);
  // Without a currency, "5 m" and "5mm" are lengths.
  const isScale =
    word ?? (letter && (figure.currency || currencyFollows || (!space && /^(?:[kKMB]|MM)$/.test(letter))));
  if (scaled && isScale) {
    figure.scale = scaleOf(word ?? letter ?? '');
    end += scaled.length;
  }
  const cents = figure.currency || figure.scale ? undefined : at(CENTS, text, end)?.[0];
  if (cents) {
    figure.scale = 0.01;
    return end + cents.length;
  }
  // Only after a scale are pounds sure to be money.
  const pounds = figure.scale && !figure.currency ? at(POUNDS, text, end)?.[0] : undefined;
  const [named, name = ''] = pounds ? [pounds, 'GBP'] : (at(CURRENCY_AFTER, text, end) ?? []);
  // In LaTeX, a dollar sign after a figure ends the formula.
  if (named && !/^\$/.test(named)) {
    if (!figure.currency || figure.currency === '$') figure.currency = currencyOf(name);
    return end + named.length;
  }
  const measured = figure.currency ? undefined : unitAt(text, end);
  figure.unit = measured?.unit;
  const half = measured && at(AND_A_HALF, text, measured.end)?.[0];
  if (half) Object.assign(figure, { value: figure.value + 0.5, step: 0.1 });
  return (measured?.end ?? end) + (half?.length ?? 0);
}

function isPartOfName(text: string, digits: Span, figure: Figure): boolean {
  const { start, end } = digits;
  if (figure.currency) return false;
  if (at(IN_WORD, text, start) || at(LIST_MARK, text, start)) return true;
  if (figure.unit) return false;
  const written = text.slice(start, figure.end);
  if (figure.scale)
    return (
      /^[248]K$|^401k$/i.test(written) ||
      (/^(?:3|6|9|12)M$/.test(written) && /^ (?:FY|20\d\d)/.test(text.substr(figure.end, 5)))
    );
  if (/^(?:[A-Za-z_](?<![x×])|[x×][A-Za-z]|-[A-Z]|\([a-z]\))/.test(text.substr(end, 3))) return true;
  if (/^0\d|^\d{9,}$/.test(written) || at(AFTER_ID_WORD, text, start)) return true;
  return !written.includes(',') && Boolean(at(AFTER_PROPER_NOUN, text, start) ?? at(BEFORE_STREET, text, end));
}

function readFigure(text: string, digits: Span, numeral: Numeral, isWord: boolean): Figure {
  const before = at(BEFORE, text, digits.start) ?? [];
  const [, outerSign, outerBracket, currency, innerSign, innerBracket] = before;
  const currencyStart = currency ? text.lastIndexOf(currency, digits.start - currency.length) : digits.start;
  const figure = bareFigure(numeral, digits);
  figure.isWord = isWord;
  figure.currency = currency && currencyOf(currency);

  const bracket = outerBracket ?? innerBracket;
  const closing = bracket ? at(CLOSING, text, digits.end)?.[0] : undefined;
  const ordinal = at(ORDINAL_ENDING, text, digits.end)?.[0] ?? '';
  const end = readEnding(text, digits.end + (closing ?? ordinal).length, figure);
  // In a sentence, brackets around a whole figure are an aside. They are a minus only inside its currency or scale.
  const isBracketed = closing !== undefined && (innerBracket !== undefined || end > digits.end + closing.length);
  const sign = outerSign ?? innerSign;
  const isNegative = isBracketed || (sign !== undefined && sign !== '+');
  const start = currencyStart - (outerSign || (isBracketed && outerBracket) ? 1 : 0);
  figure.start = start;
  figure.end = closing && !isBracketed ? digits.end : end;
  figure.value = isNegative ? -figure.value : figure.value;
  figure.isSigned = isNegative || sign === '+';

  if (figure.currency === '$' && text[end] === '$' && text[currencyStart - 1] !== '\\') figure.currency = undefined;
  const [, about, over, under] = at(HEDGE, text, start) ?? [];
  figure.hedge = about
    ? 'about'
    : over || /^\+(?![ \d$])|^\+ [a-z]/.test(text.substr(end, 3))
      ? 'over'
      : under
        ? 'under'
        : undefined;
  figure.isName = isWord ? false : isPartOfName(text, digits, figure);
  return figure;
}

/** In "$4–5 million" and "10 to 12%", each end takes what only the other has. */
function joinRange(text: string, low: Figure, high: Figure): void {
  const gap = text.slice(low.end, high.start);
  const isBetween = gap === ' and ' && /between $/i.test(text.slice(Math.max(low.start - 8, 0), low.start));
  if (!isBetween && !/^(?:[-–—~]| [–—] | to |至|到)$/.test(gap)) return;
  if (!low.unit && !low.scale && (Math.abs(low.value) <= Math.abs(high.value) || !high.scale)) {
    low.scale = high.scale;
    if (!low.currency) low.unit = high.unit;
  }
  if (!low.unit) low.currency ??= high.currency;
  if (!high.unit) high.currency ??= low.currency;
  const isChange =
    gap === ' to ' && !/rang\w+ (?:\w+ ){0,2}$/i.test(text.slice(Math.max(low.start - 30, 0), low.start));
  high.hedge ??= low.hedge;
  if (isChange || low.value >= high.value * (high.scale ?? 1)) return;
  [low.rangeWith, high.rangeWith] = [high, low];
}

export interface Scan {
  readonly figures: Figure[];
  readonly times: TimeMention[];
}

/** The figures and the times in a text. The digits of a time are no figure, unless a unit shows them to be one. */
export function scan(text: string): Scan {
  const isMeasure = ({ start, end }: Span): boolean =>
    end - start === 4 &&
    Boolean(at(SCALE_AFTER, text, end)?.[1] ?? /^(?!time|rating)./.test(unitAt(text, end)?.unit.dimension ?? ''));
  const times = readTimes(text).filter((time) => !isMeasure(time));
  const figures: Figure[] = [];
  let nextTime = 0;
  NUMBER.lastIndex = 0;
  for (let match = NUMBER.exec(text); match; match = NUMBER.exec(text)) {
    const [written, masked, numeral] = match;
    const digits = { start: match.index, end: match.index + written.length };
    while ((times[nextTime]?.end ?? Infinity) <= digits.start) nextTime++;
    const time = times[nextTime];
    if (time && time.start <= digits.start) NUMBER.lastIndex = time.end;
    if (masked || (time && time.start < digits.end)) continue;

    const figure = readFigure(text, digits, numeral ? readNumeral(numeral) : readNumberWord(written), !numeral);
    const previous = figures.at(-1);
    // 1亿2000万 is one figure.
    if (previous?.end === figure.start && previous.scale && figure.scale && figure.scale < previous.scale) {
      const value = (previous.value * previous.scale) / figure.scale + figure.value;
      figures[figures.length - 1] = {
        ...figure,
        start: previous.start,
        value,
        currency: figure.currency ?? previous.currency,
        hedge: previous.hedge,
      };
      continue;
    }
    if (previous && figure.start - previous.end <= 5) joinRange(text, previous, figure);
    if (Number.isFinite(figure.value)) figures.push(figure);
  }
  return { figures, times };
}
