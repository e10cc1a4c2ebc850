import { pattern } from './pattern';
import type { Period } from './periods';
import type { Span, TimeMention } from './times';

/** Where a figure stands: its own stretch of the sentence, and the sentence. */
export interface Placing {
  readonly clause: Span;
  readonly sentence: Span;
  /** The start of the sentence, up to its first figure. */
  readonly lead: Span;
}

const SENTENCE_END =
  /\n|[。！？]|(?<!\b(?:vs|approx|Inc|Ltd|Corp|Co|No|St|Mr|Ms|Dr|e\.g|i\.e)|[ .][A-Z])[.!?][*_")]*\s+(?![a-z])/g;
// The "and" of "research and development" joins no clauses, nor do the words of "add up to".
const JOINT = new RegExp(
  [
    /[;，；、|•·]|,(?! ?\d{4}\b)|\((?![^()]*\))|\s[-–—]\s/,
    /(?<!\b(?:[Rr]esearch|plant|[Pp]roperty|[Dd]epreciation|general) )\band\b(?! cash equivalents)/,
    /(?<!add(?:s|ed|ing)? )\bup\b|(?<!add(?:s|ed|ing)? up )\bto\b/,
    /\b(?:but|while|whereas|versus|vs|compared|against|down|with|which|than|or|plus|minus)\b/,
    /\bfrom\b(?! (?:the )?(?:previous|prior|last) (?:year|quarter|month|week)\b(?!['’])| a (?:year|month) (?:ago|earlier))/,
    /\b(?:after|including|following)\b/,
  ]
    .map(({ source }) => source)
    .join('|'),
);
// A run-on list is no sentence, and each of its figures would otherwise carry all of it.
const LONGEST_REACH = 400;

export function sentencesOf(text: string): Span[] {
  const sentences: Span[] = [];
  let start = 0;
  for (const match of text.matchAll(SENTENCE_END)) {
    const end = match.index + match[0].length;
    sentences.push({ start, end });
    start = end;
  }
  return [...sentences, { start, end: text.length + 1 }];
}

/**
 * Shares each sentence out among its figures. What follows a figure is its own up to the first comma or
 * conjunction, and the rest belongs to the next figure.
 */
export function placeFigures(
  text: string,
  figures: readonly (Span & { readonly isWord?: boolean })[],
  sentences: readonly Span[] = sentencesOf(text),
): Placing[] {
  let [index, clauseStart, leadEnd] = [0, 0, -1];
  return figures.map((figure, position) => {
    while ((sentences[index]?.end ?? Infinity) <= figure.start) index++;
    const whole = sentences[index] ?? figure;
    const sentence = {
      start: Math.max(whole.start, figure.start - LONGEST_REACH),
      end: Math.min(whole.end, figure.end + LONGEST_REACH),
    };
    if (leadEnd < whole.start) leadEnd = figure.start;
    const start = Math.max(clauseStart, sentence.start);
    const limit = Math.max(Math.min(figures[position + 1]?.start ?? Infinity, sentence.end), figure.end);
    const joint = text.slice(figure.end, limit).search(JOINT);
    const end = joint >= 0 ? figure.end + joint : limit;
    // In "the two rates differ by 1.2 points", the words after "two" are the next figure's as well.
    clauseStart = figure.isWord && joint < 0 && limit < sentence.end ? figure.end : end;
    return {
      clause: { start, end },
      sentence,
      lead: { start: Math.min(sentence.start, leadEnd), end: leadEnd },
    };
  });
}

/** The spans of a sorted list that start within another. */
export function within<T extends Span>(spans: readonly T[], { start, end }: Span): T[] {
  let [low, high] = [0, spans.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((spans[middle]?.start ?? 0) < start) low = middle + 1;
    else high = middle;
  }
  while ((spans[high]?.start ?? Infinity) < end) high++;
  return spans.slice(low, high);
}

const COMPARISON = pattern('i')`
  \b(?:from|than|vs\.?|versus|over|since|against|after|before|until|by|through|compared (?:to|with)
  |relative to|ahead of|unlike)(?: in| the| that of)* $`;

/** The periods that a stretch of text puts its figure in. "Up from Q2" names a period, and puts nothing in it. */
export function periodsIn(text: string, times: readonly TimeMention[], span: Span): Period[] {
  const named = within(times, span);
  // "Monday to Friday" holds more than its ends.
  const endsARange = (time: Span | undefined, before: Span | undefined): boolean =>
    time !== undefined &&
    before !== undefined &&
    /^ ?(?:to|through|until|[-–]) ?$/.test(text.slice(before.end, time.start));
  return named
    .filter((time, index) => !endsARange(time, named[index - 1]) && !endsARange(named[index + 1], time))
    .filter(({ start }) => !COMPARISON.test(text.slice(Math.max(start - 26, 0), start)))
    .map(({ period }) => period);
}

/** For "A and B in 2019 and 2018, respectively": the period at the figure's place in the list, if the lists line up. */
export function respectivePeriod(
  figure: Span,
  figures: readonly Span[],
  times: readonly TimeMention[],
): Period | undefined {
  return figures.length === times.length ? times[figures.indexOf(figure)]?.period : undefined;
}

/** The same for "A, B and C had 1, 2 and 3, respectively": the name at the figure's place. */
export function respectiveName(text: string, figure: Span, figures: readonly Span[], sentence: Span): Span | undefined {
  const [first, last] = [figures[0] ?? figure, figures.at(-1) ?? figure];
  const items = ({ start, end }: Span): Span[] =>
    [...text.slice(start, end).matchAll(/(?:^|,? and |[,，、和与])((?:(?!,? and )[^,，、和与])+)/dg)].flatMap(
      ({ indices }) => {
        const [from = 0, to = 0] = indices?.[1] ?? [];
        return /respectively/.test(text.slice(start + from, start + to).replace(/\w+ respectively/, ''))
          ? []
          : { start: start + from, end: start + to };
      },
    );
  const [before, after] = [
    { start: sentence.start, end: first.start },
    { start: last.end, end: sentence.end },
  ];
  const hasList = ({ start, end }: Span): boolean => / and |[和与]/.test(text.slice(start, end));
  const list = hasList(after)
    ? items(after).slice(0, figures.length)
    : hasList(before)
      ? items(before).slice(-figures.length)
      : [];
  // With two "and"s, a name has one of its own, and the places cannot be counted.
  const isClear = text.slice(sentence.start, sentence.end).split(/ and |[和与]/).length === 3;
  return isClear && list.length === figures.length ? list[figures.indexOf(figure)] : undefined;
}

const UP = [
  'rose|risen|rises?|rising|grew|grown|grows?|growing|growth|increas(?:e[ds]?|ing)',
  'gain(?:ed|s)?|climb(?:ed|s)?|jump(?:ed|s)?|surge[ds]?|up|higher|profit',
].join('|');
const DOWN = [
  'fell|fallen|falls?|falling|drop(?:ped|s)?|declin(?:e[ds]?|ing)|decreas(?:e[ds]?|ing)',
  'shr[au]nk|slipped|dipped|reduc(?:ed|tion)|down|lower|loss',
  'negative|(?<=\\b(?:is|was|of|at|to|about|around) )minus',
].join('|');
const SOFTENERS = '(?: (?:by|of|about|around|approximately|roughly|nearly|almost|just|over|only|some|\\w+ly))*';
const DIRECTION_BEFORE = new RegExp(
  `(?:\\b(?:(${UP})|(${DOWN}))${SOFTENERS} [*~]*|(增长|上升|增加|上涨)了?约?|(下降|减少|下跌)了?约?)$`,
  'i',
);
const DIRECTION_AFTER = new RegExp(
  `^\\** (?:[\\w-]+-(?:on|over)-\\w+ |YoY )?(?:(${UP})|(${DOWN}))\\b(?! from| to)`,
  'i',
);

/** 1 if the figure is given as a rise, and -1 as a fall. "Rose to 5" gives a level, which has no direction. */
export function directionOf(text: string, figure: Span): 1 | -1 | undefined {
  const match =
    DIRECTION_BEFORE.exec(text.slice(Math.max(figure.start - 40, 0), figure.start)) ??
    DIRECTION_AFTER.exec(text.substr(figure.end, 36));
  if (!match) return undefined;
  return (match[1] ?? match[3]) ? 1 : -1;
}
