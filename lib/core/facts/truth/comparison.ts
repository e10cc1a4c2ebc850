import type { Transcript } from '../../transcript/transcript';
import { asText } from '../../values';
import { type FactFinding, markOf } from '../check';
import type { Claim } from '../claims/claim';
import { readClaims } from '../claims/read';
import type { Glossary } from '../glossary';
import type { FactsOptions, FailureClass } from '../options';
import { scaleNotesIn } from '../text/money';
import { dayNumberOf } from '../text/periods';
import { readTimes, type Span } from '../text/times';
import { compareAmounts, isAlike, isComparable, type Wanted } from './amounts';
import { isAboutAnother, Names } from './names';
import { amountOf, type Clock, type Truth } from './resolve';
import { Surroundings } from './surroundings';
import { datesIn, isInPeriod, statesDate } from './timing';
import { assertionsOf, smallCountsOf } from './wording';

export interface Answered extends Pick<Transcript, 'output' | 'tool_calls'> {
  /** The question, then the ones before it. */
  readonly questions: readonly string[];
}

/** One value, entity or scope of an expected fact. */
export interface TruthCheck {
  readonly isEntity?: boolean;
  /** How the answer falls short. */
  readonly miss?: string;
  readonly finding?: Omit<FactFinding, 'message'>;
}

const CLASS_OF_NAME = { entity: 'wrong_entity', scope: 'wrong_entity', metric: 'metric_swap' } as const;
type NameKind = keyof typeof CLASS_OF_NAME;
type Misplacing = { readonly class: FailureClass; readonly under: NameKind | 'period' };

const MOST_RIVALS = 50;
const FIGURES_QUOTED = 3;
const SERIAL_OF_1970 = 25_569;
const SET_AGAINST = /\b(?:from|compared (?:to|with)|vs\.?|versus|against|not|instead of|rather than)[\s*_]*$/i;
const OTHER_FIGURES = /\b(?:previous|prior|earlier|budget|forecast|target|limit|quota)/gi;

function describe({ metric, period, sources }: Truth, value: string): string {
  const about = [metric, period, sources && `from ${sources.join(', ')}`].filter(Boolean);
  return about.length > 0 ? `${value} (${about.join(', ')})` : value;
}

/** Holds one answer against what is known to be true. */
export class Comparison {
  private readonly claims: Claim[];
  private readonly amounts: Claim[];
  private readonly scaleNotes: number[];
  private readonly surroundings: Surroundings;
  private readonly names: Record<NameKind, Names>;

  constructor(
    private readonly answered: Answered,
    private readonly truths: readonly Truth[],
    private readonly clock: Clock,
    { entities = {}, metrics = {} }: FactsOptions,
    glossary: Glossary,
  ) {
    this.claims = readClaims(answered.output, answered.questions, glossary).claims;
    this.amounts = this.claims.filter(({ date }) => !date);
    this.scaleNotes = scaleNotesIn(answered.output);
    this.surroundings = new Surroundings(answered.output);
    const aliasesOfMetrics = Object.entries(metrics).map(([name, aliases]) => [name, { aliases }]);
    const stated = (kind: NameKind): (string | undefined)[] => truths.map((truth) => truth[kind]);
    this.names = {
      entity: new Names(entities, stated('entity')),
      scope: new Names({}, stated('scope')),
      metric: new Names(Object.fromEntries(aliasesOfMetrics), stated('metric')),
    };
  }

  checks(): TruthCheck[] {
    return this.truths.flatMap((truth) => {
      const { date, status, entity, scope } = truth;
      const wanted = this.wantedOf(truth);
      const values = [
        ...(wanted ? [this.checkAmount(truth, wanted)] : []),
        ...(date ? [this.checkDate(truth, date)] : []),
        ...(status ? [this.checkStatus(truth, status)] : []),
      ];
      const hasValue = values.some(({ miss, finding }) => !miss || (finding && finding.class !== 'wrong_entity'));
      return [
        ...values,
        ...(entity ? [{ ...this.checkName('entity', entity, hasValue), isEntity: true }] : []),
        ...(scope ? [this.checkName('scope', scope, hasValue)] : []),
      ];
    });
  }

  private wantedOf({ amount, unit, tolerance, metric = '' }: Truth): Wanted | undefined {
    const figure = amount === undefined ? undefined : amountOf(amount, unit);
    return figure && { figure, tolerance, subject: `${this.answered.questions[0]} ${metric}` };
  }

  /** A note such as "in millions" may scale any figure that has no scale of its own. */
  private relationOf(claim: Claim, wanted: Wanted): ReturnType<typeof compareAmounts> {
    const scales = claim.figure.scale ? [] : this.scaleNotes;
    const scaled = scales.map((scale) => compareAmounts({ ...claim, figure: { ...claim.figure, scale } }, wanted));
    return scaled.includes('same') ? 'same' : compareAmounts(claim, wanted);
  }

  private checkAmount(truth: Truth, wanted: Wanted): TruthCheck {
    const { output } = this.answered;
    const { amount = '', unit = '' } = truth;
    const expected = `expected ${describe(truth, `${amount.toLocaleString('en-US', { maximumFractionDigits: 8 })} ${unit}`.trim())}`;
    const same = this.amounts.filter((claim) => this.relationOf(claim, wanted) === 'same');
    const outright = same.filter((claim) => !this.isAside(claim, truth, wanted));
    const rivals = outright.length < same.length ? this.rivalsOf(truth, wanted) : [];
    const stated = rivals.length > 0 ? outright : same;
    if (stated.length > 0) return this.checkPlacing(expected, stated, (claim) => this.misplacingOfAmount(claim, truth));

    const { value } = wanted.figure;
    // 2000 alone reads as a year.
    const isNoYear = ({ start }: Span): boolean =>
      !/\b(?:in|of|for|since|Q\d|FY) ?$/i.test(output.slice(Math.max(start - 8, 0), start));
    const asYear = readTimes(output).filter(
      (time) => this.surroundings.textOf(time) === String(value) && isNoYear(time),
    );
    const unread = [...smallCountsOf(value, wanted.subject, output), ...asYear];
    if (unread.length > 0) return this.checkPlacing(expected, unread, (span) => this.misplacing(span, unread, truth));

    const slipped = this.amounts.find((claim) => this.relationOf(claim, wanted) === 'slipped');
    if (slipped)
      return { miss: expected + this.quote([slipped]), finding: { class: 'wrong_symbol', ...markOf(slipped) } };
    if (this.claims.some(({ date }) => date && dayNumberOf(date) + SERIAL_OF_1970 === value))
      return { miss: `${expected}, which looks like a date that a spreadsheet saved as a number` };
    const others = same.length > 0 ? rivals : this.amounts.filter(({ figure }) => isComparable(figure, wanted.figure));
    return { miss: expected + this.quote(others) };
  }

  /** The figures that the answer may be giving in this fact's place: like it, and accounted for by no fact. */
  private rivalsOf(truth: Truth, wanted: Wanted): Claim[] {
    const allWanted = this.truths.flatMap((each) => this.wantedOf(each) ?? []);
    return this.amounts
      .filter(({ figure }) => isAlike(figure, wanted.figure))
      .slice(0, MOST_RIVALS)
      .filter(
        (claim) =>
          allWanted.every((each) => this.relationOf(claim, each) !== 'same') &&
          !this.isAside(claim, truth, wanted) &&
          !this.misplacingOfAmount(claim, truth),
      );
  }

  /** "Up from $5", "budget: $5" and "5 days old" are not the answer. A stale tool often has the true value there. */
  private isAside(claim: Claim, truth: Truth, { figure, subject }: Wanted): boolean {
    const isAsked = (word: string): boolean => subject.toLowerCase().includes(word.toLowerCase());
    const { unit } = claim.figure;
    if (unit?.dimension === 'time' && !figure.unit) return !isAsked(unit.name) && !isAsked('long');
    if (claim.clause.match(OTHER_FIGURES)?.some((word) => !isAsked(word))) return true;
    const isOwn =
      truth.entity && this.names.entity.isMeant(truth.entity, [claim.clause]) && !/\bnot\b/.test(claim.clause);
    return !isOwn && SET_AGAINST.test(this.answered.output.slice(Math.max(claim.start - 20, 0), claim.start));
  }

  private misplacingOfAmount(claim: Claim, truth: Truth): Misplacing | undefined {
    const isOutOfPeriod = isInPeriod(claim, truth, this.answered.questions, this.clock) === false;
    return (
      this.misplacing(claim, this.amounts, truth) ??
      (isOutOfPeriod ? { class: 'wrong_period', under: 'period' } : undefined)
    );
  }

  private misplacing(value: Span, peers: readonly Span[], truth: Truth): Misplacing | undefined {
    const texts = this.surroundings.around(value, peers);
    const under = (Object.keys(CLASS_OF_NAME) as NameKind[]).find((kind) => {
      const name = truth[kind];
      return name !== undefined && this.names[kind].isMeant(name, texts) === false;
    });
    return under && { class: CLASS_OF_NAME[under], under };
  }

  /** The right value is no use if the answer gives it to someone or something else. */
  private checkPlacing<T extends Span>(
    expected: string,
    values: readonly T[],
    misplacingOf: (value: T) => Misplacing | undefined,
  ): TruthCheck {
    const misplacings = values.map(misplacingOf);
    const [[value], [first]] = [values, misplacings];
    if (!value || !first || misplacings.includes(undefined)) return {};
    return {
      miss: `${expected}${this.quote([value])}, for another ${first.under}`,
      finding: { class: first.class, ...markOf(value) },
    };
  }

  private checkDate(truth: Truth, date: string): TruthCheck {
    const wanted = readTimes(date)[0]?.period ?? {};
    const dates = datesIn(this.answered.output, this.clock);
    const same = dates.filter(({ period }) => statesDate(period, wanted, this.clock));
    const expected = `expected the date ${describe(truth, date)}`;
    const peers = dates.filter((time) => time.period.day || same.includes(time));
    if (same.length === 0) return { miss: expected + this.quote(peers.length > 0 ? peers : dates) };
    return this.checkPlacing(expected, same, (time) => this.misplacing(time, peers, truth));
  }

  private checkStatus(truth: Truth, status: string): TruthCheck {
    const { output } = this.answered;
    const expected = `expected the status ${describe(truth, status)}`;
    const others = new Set(this.truths.flatMap((each) => (each.status && each.status !== status ? each.status : [])));
    const same = assertionsOf(status, output);
    const peers = [...same, ...[...others].flatMap((other) => assertionsOf(other, output))].sort(
      (a, b) => a.start - b.start,
    );
    return same.length === 0
      ? { miss: expected }
      : this.checkPlacing(expected, same, (span) => this.misplacing(span, peers, truth));
  }

  /** A terse answer need not repeat the name, if it has the fact's value or its last tool call had the name. */
  private checkName(kind: 'entity' | 'scope', name: string, hasValue: boolean): TruthCheck {
    const { output, questions, tool_calls = [] } = this.answered;
    const isStrange = kind === 'entity' && isAboutAnother(output, `${name} ${questions.join(' ')}`);
    const isNamed = this.names[kind].isMeant(name, [output]) ?? (isStrange ? false : undefined);
    if (isNamed ?? (hasValue || this.names[kind].isMeant(name, [asText(tool_calls.at(-1)?.input ?? '')]))) return {};
    return { miss: `expected an answer about ${name}${isNamed === false ? `; it names another ${kind}` : ''}` };
  }

  private quote(spans: readonly Span[]): string {
    const texts = spans.slice(0, FIGURES_QUOTED).map((span) => this.surroundings.textOf(span));
    return texts.length === 0
      ? '; it gives none'
      : `; it says ${texts.join(', ')}${spans.length > FIGURES_QUOTED ? ', …' : ''}`;
  }
}
