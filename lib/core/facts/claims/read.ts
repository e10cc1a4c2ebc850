import { figureOfCell } from '../evidence/cells';
import { NO_QUANTITY } from '../evidence/fact';
import { notationOf } from '../evidence/setting';
import type { Glossary } from '../glossary';
import {
  directionOf,
  type Placing,
  periodsIn,
  placeFigures,
  respectiveName,
  respectivePeriod,
  sentencesOf,
  within,
} from '../text/clauses';
import { bareFigure, type Figure, type Scan, scan } from '../text/figures';
import { pattern } from '../text/pattern';
import { describePeriod, joinPeriods, type Period } from '../text/periods';
import { readTimes, type Span } from '../text/times';
import { unitOf } from '../text/units';
import { countWords, wordsOf } from '../text/words';
import type { Claim, Scope } from './claim';
import { type Line, outlineOf } from './outline';

const SET_AGAINST = pattern('gi')`
  \b(?:compared (?:with|to)|than|versus|vs\.?|unlike|ahead of|behind|excluding|except|relative to|(?:share
  |percent(?:age)?|%|part) of)\s[^,;(]*[,(]`;
const BASELINE = /\b(?:from|vs\.?|versus|against|compared (?:to|with)|than)\W*(?:\w+\W+){0,2}$/i;
const OUT_OF = /(?:\bout of|\d ?\/|\bscale of|\bof a possible) ?$/i;
const OF_FIVE =
  /^\**(?: ?\/ ?| out of | on an? )(?:5(?:\.0)?|five)\b(?!\.\d| ?[=/]| (?!star|rating|scale)(?:of|[a-z]+s)\b)/;
const EARLIER_TEXT = 1500;
const LONGEST_CONTEXT = 400;

/** "Q3" takes its year from the nearest ring that names just one. */
function withYears(scopes: readonly Scope[]): Scope[] {
  return scopes.map((scope, index) => {
    if (scope.periods.every((period) => period.year || period.weekday !== undefined)) return scope;
    const years = scopes
      .slice(index)
      .map(({ nearbyPeriods }) => new Set(nearbyPeriods.flatMap(({ year }) => year ?? [])));
    const [year, another] = years.find((found) => found.size > 0) ?? [];
    if (another || !year) return scope;
    const parts = scope.periods.filter((period) => !period.year).map((period) => ({ ...period, year }));
    return {
      ...scope,
      periods: [
        ...parts,
        ...scope.periods.filter((period) => period.year && (period.quarter ?? period.month ?? period.half)),
      ],
    };
  });
}

class ClaimReader {
  private readonly lines: Line[];
  private readonly sentences: Span[];
  private readonly wideScopes = new Map<number, Scope>();

  constructor(
    private readonly answer: string,
    private readonly scanned: Scan,
    private readonly questions: readonly string[],
    private readonly glossary: Glossary,
  ) {
    this.lines = outlineOf(answer, (line) =>
      within(scanned.figures, line).some((figure) => !figure.isName && !figure.isWord),
    );
    this.sentences = sentencesOf(answer);
  }

  read(figures: readonly (Figure & { date?: Period })[]): Claim[] {
    const placings = placeFigures(this.answer, figures, this.sentences);
    let lineIndex = 0;
    return figures.map((figure, index) => {
      while ((this.lines[lineIndex + 1]?.start ?? Infinity) <= figure.start) lineIndex++;
      const line = this.lines[lineIndex] as Line;
      const placing = placings[index] as Placing;
      return line.cells && line.header
        ? this.claimInTable(figure, line)
        : this.claimInSentence(figure, figures, placing, line);
    });
  }

  private claimInSentence(
    figure: Claim['figure'] & { date?: Period },
    all: readonly Figure[],
    placing: Placing,
    line: Line,
  ): Claim {
    const { answer } = this;
    const { clause, sentence, lead } = placing;
    const isListed = /respectively|分别/.test(answer.slice(sentence.start, sentence.end));
    const own = isListed ? sentence : clause;
    const near = (): Scope[] => {
      const listed = isListed ? within(all, sentence) : [];
      const period = isListed && respectivePeriod(figure, listed, within(this.scanned.times, sentence));
      if (period) return [{ ...this.scopeOf([sentence]), periods: [period], nearbyPeriods: [period] }];
      const name = isListed && respectiveName(answer, figure, listed, sentence);
      if (name) return [this.scopeOf([name]), this.scopeOf([sentence])];
      return [this.scopeOf([own]), this.scopeOf([lead], [sentence])];
    };
    return this.claimOf(figure, line, near, {
      clause: this.bare(own),
      sentence: answer.slice(sentence.start, sentence.end),
      isBaseline: BASELINE.test(answer.slice(clause.start, figure.start)),
    });
  }

  private claimInTable(written: Figure & { date?: Period }, line: Line): Claim {
    const { cells = [], header = [] } = line;
    const column = cells.findLastIndex((cell) => cell.start <= written.start);
    const textOf = ({ start, end }: Span): string => this.answer.slice(start, end);
    const titles = cells.filter(
      (cell, index) => index === column || within(this.scanned.figures, cell).every(({ isName }) => isName),
    );
    const spans = [...titles, ...header.slice(column, column + 1)];
    const { currency, unit } = notationOf(header[column] ? textOf(header[column]) : '');
    const isNegative = (figureOfCell(textOf(cells[column] ?? written))?.value ?? 0) < 0;
    const figure = {
      ...written,
      value: isNegative ? -Math.abs(written.value) : written.value,
      currency: written.currency ?? (written.unit ? undefined : currency),
      unit: written.unit ?? (written.currency ? undefined : unit),
    };
    const near = (): Scope[] => {
      const scope = this.scopeOf(spans);
      // A row for "Q3" under a column for "2026" is one period.
      const years = new Set(scope.periods.flatMap(({ year }) => year ?? []));
      const isInPieces = scope.periods.length === 2 && years.size === 1 && scope.periods.some(({ year }) => !year);
      return [
        isInPieces ? { ...scope, periods: [joinPeriods(...(scope.periods as [Period, Period])) ?? {}] } : scope,
        this.scopeOf(header.slice(0, 1)),
      ];
    };
    const clause = spans.map((span) => this.bare(span)).join(' | ');
    return this.claimOf(figure, line, near, { clause, sentence: `${clause} ${textOf(line)}`, isBaseline: false });
  }

  private claimOf(
    figure: Figure & { date?: Period },
    line: Line,
    near: () => Scope[],
    text: Pick<Claim, 'clause' | 'sentence' | 'isBaseline'>,
  ): Claim {
    let scopes: Scope[] | undefined;
    return {
      start: figure.start,
      end: figure.end,
      figure,
      date: figure.date,
      noun: wordsOf(/^\*{0,2}[ -]([a-z]+)/.exec(this.answer.substr(figure.end, 30))?.[1] ?? '')[0],
      direction: directionOf(this.answer, figure),
      ...text,
      context: [...line.leadIns, { start: line.start, end: figure.start }]
        .map(({ start, end }) => this.answer.slice(Math.max(start, end - LONGEST_CONTEXT), end))
        .join('\n'),
      scopes: (): Scope[] => {
        scopes ??= withYears([
          ...near(),
          ...line.leadIns.map((span) => this.scopeOf([span])),
          ...this.outerScopes(figure),
        ]);
        return scopes;
      },
    };
  }

  /** The answer so far counts as one with the question: either may have set the subject. Earlier questions come last. */
  private outerScopes(figure: Span): Scope[] {
    const end = within(this.sentences, { start: 0, end: figure.start + 1 }).at(-1)?.start ?? 0;
    const earlier = { start: Math.max(end - EARLIER_TEXT, 0), end };
    const [asked = '', ...askedBefore] = this.questions;
    const wide = this.wideScopes.get(end) ?? this.wideScope(asked, this.answer.slice(earlier.start, earlier.end));
    this.wideScopes.set(end, wide);
    return [wide, ...askedBefore.slice(0, 3).map((question) => this.scopeOfText(question))];
  }

  private wideScope(asked: string, earlier: string): Scope {
    const scope = this.scopeOfText(`${asked}\n${earlier}`);
    // An answer that has ranged over several periods is not still in one of them.
    const isSettled =
      new Set(scope.periods.map(describePeriod)).size <= 1 &&
      scope.periods.every(({ weekday }) => weekday === undefined);
    return isSettled ? scope : { ...scope, periods: readTimes(asked).map(({ period }) => period) };
  }

  private scopeOfText(text: string): Scope {
    const words = countWords(this.glossary.expand(wordsOf(text)));
    const periods = readTimes(text).map(({ period }) => period);
    return { words, nearbyWords: words, periods, nearbyPeriods: periods };
  }

  private scopeOf(spans: readonly Span[], nearby: readonly Span[] = spans): Scope {
    const { answer, scanned } = this;
    const count = (text: string): Scope['words'] => countWords(this.glossary.expand(wordsOf(text)));
    const text = spans.map((span) => this.bare(span)).join(' ; ');
    const demanded = text.replace(SET_AGAINST, ' ');
    const words = count(demanded);
    return {
      words,
      periods: spans.flatMap((span) => periodsIn(answer, scanned.times, span)),
      nearbyWords:
        nearby === spans && demanded === text ? words : count(nearby.map((span) => this.bare(span)).join(' ; ')),
      nearbyPeriods: nearby.flatMap((span) => within(scanned.times, span)).map(({ period }) => period),
    };
  }

  /** The text of a span, with its amounts and times left out. A unit stays, as it may name the metric. */
  private bare(span: Span): string {
    const amounts = within(this.scanned.figures, span).filter(({ isName, isWord }) => !isName && !isWord);
    const holes = [...amounts, ...within(this.scanned.times, span)].sort((a, b) => a.start - b.start);
    let [text, from] = ['', span.start];
    for (const hole of holes) {
      text += `${this.answer.slice(from, hole.start)} ${'unit' in hole && hole.unit?.dimension === 'rating' ? 'star' : ''} `;
      from = hole.end;
    }
    return text + this.answer.slice(from, span.end);
  }
}

/** Stage 2: each amount and date that the answer states, in order. `questions` has the newest first. */
export function readClaims(
  answer: string,
  questions: readonly string[],
  glossary: Glossary,
): { claims: Claim[]; figures: Figure[] } {
  const scanned = scan(answer);
  const isScaleTop = ({ value, start }: Figure): boolean =>
    [5, 10, 100].includes(value) && OUT_OF.test(answer.slice(Math.max(start - 16, 0), start));
  const isFiller = ({ isWord, value, scale, unit }: Figure): boolean =>
    isWord && value <= 1 && !scale && unit?.dimension !== 'rating';
  const amounts = scanned.figures.filter((figure) => !figure.isName && !isScaleTop(figure) && !isFiller(figure));
  for (const figure of amounts)
    if (!figure.unit && !figure.currency && OF_FIVE.test(answer.substr(figure.end, 32))) figure.unit = unitOf('star');
  const dates = scanned.times
    .filter(({ period }) => period.day ?? (period.month && period.year))
    .map(({ start, end, period }) => ({ ...bareFigure(NO_QUANTITY, { start, end }), date: period }));
  if (amounts.length + dates.length === 0) return { claims: [], figures: [] };
  const reader = new ClaimReader(answer, scanned, questions, glossary);
  // Dates are placed apart, because a date in a clause qualifies its amount and does not end it.
  return {
    claims: [...reader.read(amounts), ...reader.read(dates)].sort((a, b) => a.start - b.start),
    figures: scanned.figures,
  };
}
