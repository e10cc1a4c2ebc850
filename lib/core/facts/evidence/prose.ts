import { directionOf, periodsIn, placeFigures, respectivePeriod, within } from '../text/clauses';
import { type Figure, scan } from '../text/figures';
import { currenciesIn, scaleNotesIn } from '../text/money';
import { pattern } from '../text/pattern';
import { joinPeriods, type Period } from '../text/periods';
import type { Span, TimeMention } from '../text/times';
import { type Evidence, type Label, NO_QUANTITY, NO_SETTING, roleOf, type Setting } from './fact';
import { flattenedRows } from './flattened';
import { nest, PER_SHARE, settingOfName } from './setting';

export interface ProsePlace {
  readonly source: string;
  readonly origin: 'prose' | 'said';
  /** The text is one field's value, which its key or header describes better than its own words do. */
  readonly isField?: boolean;
}

const PROPER_NAME =
  /\b[A-Z][\p{L}&-]+(?: [A-Z][\p{L}&-]+)*|\b[a-z]+(?:-[a-z\d]+)+(?= (?:recorded|reported|had|has|posted)\b|['’]s)/gu;
const NOT_A_NAME = /^(?:The|In|For|On|At|As|By|It|Its|Our|We|This|That|These|During|Total|Net|And|But)\b ?/;
const VERBS = pattern('gi')`
  \b(?:was|were|is|are|had|has|reported|recorded|posted|reached|totall?ed|amounted|came|stood|generated|of
  |at|to|by|rose|fell|grew|increased|decreased|declined|compared|up|down|from|while|respectively|(?:first
  |second|third|fourth) quarter)\b`;

function blankOut(text: string, span: Span, holes: readonly Span[]): string {
  return holes
    .toSorted((a, b) => b.start - a.start)
    .reduce(
      (left, hole) => `${left.slice(0, hole.start - span.start)};${left.slice(hole.end - span.start)}`,
      text.slice(span.start, span.end),
    );
}

/** A clause's proper names are its entities, and its other words are its metric. */
function labelsOfClause(evidence: Evidence, clause: string): Label[] {
  const entities: Label[] = [];
  const rest = clause.replace(PROPER_NAME, (name) => {
    const bare = name.replace(NOT_A_NAME, '');
    if (roleOf(bare) === 'metric') return name;
    entities.push(...evidence.label(bare, 'entity'));
    return ' ';
  });
  return [...entities, ...evidence.label(rest.replace(VERBS, ' ').replace(/[;,.:()]|['’]s\b/g, ' '), 'metric')];
}

function addDates(
  evidence: Evidence,
  times: readonly TimeMention[],
  setting: Setting,
  { source, origin, isField }: ProsePlace,
): void {
  for (const { period, start, end } of times) {
    evidence.periods.push(period);
    if (period.day)
      evidence.add(NO_QUANTITY, NO_SETTING, {
        date: period,
        labels: setting.labels,
        source,
        origin: isField ? 'data' : origin,
      });
    // What looks like a year may be a count.
    else if (period.year && end - start === 4)
      evidence.add({ ...NO_QUANTITY, value: period.year }, NO_SETTING, { labels: [], source, origin: 'name' });
  }
}

/** Reads running text, and any table that has been flattened into it. */
export function readProse(evidence: Evidence, text: string, setting: Setting, place: ProsePlace): void {
  const { figures, times } = scan(text);
  const { source, origin, isField } = place;
  addDates(evidence, times, setting, place);
  evidence.hasClockTimes ||= isField === true && /^\d\d?:\d/.test(text);
  if (!isField) {
    for (const scale of scaleNotesIn(text)) evidence.scaleNotes.add(scale);
    for (const currency of currenciesIn(text)) evidence.currencies.add(currency);
  }

  const inRows = new Set<Figure>();
  for (const row of isField || origin === 'said' ? [] : flattenedRows(text, figures, times)) {
    const here = nest(
      nest(setting, { labels: [], scale: row.scale, currency: row.currency }),
      settingOfName(evidence, row.title),
    );
    const line = { title: row.title, section: row.section, isFlattened: true };
    for (const { figure, value, column, period } of row.cells) {
      inRows.add(figure);
      evidence.add({ ...figure, value }, PER_SHARE.test(row.title) ? { ...here, scale: 1 } : here, {
        labels: here.labels,
        period: here.period?.year ? here.period : period,
        source: `${source} → ${row.title.slice(-60)}, column ${column + 1}`,
        origin: 'table',
        series: `${source} ${row.table} ${column}`,
        line,
      });
    }
  }

  const isAmount = ({ isName, isWord, unit, scale, currency }: Figure): boolean =>
    !isName && (!isWord || (unit ?? scale ?? currency) !== undefined);
  const amounts = figures.filter((figure) => !inRows.has(figure) && isAmount(figure));
  const placings = placeFigures(text, amounts);
  let opening: Span | undefined;
  for (const [index, figure] of amounts.entries()) {
    const { clause, sentence, lead } = placings[index] as (typeof placings)[number];
    const only = (periods: Period[]): Period | undefined => (periods.length === 1 ? periods[0] : undefined);
    if (index === 0 || lead.start !== placings[index - 1]?.lead.start)
      opening = /^\W*(?:Its?|They|Their)\b/.test(text.slice(lead.start, lead.end)) && opening ? opening : lead;
    // "It had 12 tickets" is about whoever, and whenever, the sentence before was.
    const subject = opening ?? lead;
    const isBaseline = /\b(?:from|compared|versus|vs|against|than)\b/.test(text.slice(clause.start, figure.start));
    const isListed = text.slice(figure.end, sentence.end).includes('respectively');
    const period = isListed
      ? respectivePeriod(figure, within(amounts, sentence), within(times, sentence))
      : (only(periodsIn(text, times, clause)) ??
        (isBaseline || within(times, clause).length > 0 ? undefined : only(periodsIn(text, times, subject))));
    const readLabels = (): readonly Label[] => {
      const wordsIn = (span: Span): Label[] =>
        labelsOfClause(evidence, blankOut(text, span, [...within(figures, span), ...within(times, span)]));
      const own = wordsIn(clause);
      const outer =
        clause.start > subject.start
          ? [...wordsIn(subject).filter(({ role }) => role === 'entity'), ...wordsIn(lead)]
          : [];
      const inherited = outer.filter((label) => !own.some(({ role }) => role === label.role));
      return [...new Set([...setting.labels, ...own, ...inherited])];
    };
    const direction = isField ? undefined : directionOf(text, figure);
    evidence.add(figure, isField ? setting : NO_SETTING, {
      labels: readLabels,
      period: joinPeriods(setting.period, period),
      source,
      origin,
      direction,
    });
  }
  for (const figure of figures)
    if (!inRows.has(figure) && !isAmount(figure))
      evidence.add(figure, NO_SETTING, { labels: [], source, origin: 'name' });
}
