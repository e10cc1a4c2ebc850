import type { ToolCall } from '../../transcript/transcript';
import { asText } from '../../values';
import { type FactFinding, markOf } from '../check';
import type { Claim } from '../claims/claim';
import { readClaims } from '../claims/read';
import type { Glossary } from '../glossary';
import type { FactsOptions, FailureClass } from '../options';
import { comparePeriods, type Period } from '../text/periods';
import { readTimes } from '../text/times';
import { compareAmounts, isComparable } from './amounts';
import { affirms, Names } from './names';
import { amountOf, type Truth } from './resolve';

export interface Answered {
  readonly output: string;
  /** The question, then the ones before it. */
  readonly questions: readonly string[];
  readonly tool_calls?: readonly ToolCall[];
}

/** One value, entity or scope of an expected fact. */
export interface TruthCheck {
  readonly isEntity?: boolean;
  /** How the answer falls short. */
  readonly miss?: string;
  readonly finding?: Omit<FactFinding, 'message'>;
}

const FIGURES_QUOTED = 3;
// These words are too common to be read as claims.
const SMALL_COUNTS = [
  ['zero', 'none', 'has no', 'have no', 'had no', 'are no', 'were no'],
  ['one', 'a single'],
];

class Comparison {
  private readonly claims: Claim[];
  private readonly names: Record<'entity' | 'scope' | 'metric', Names>;

  constructor(
    private readonly answered: Answered,
    truths: readonly Truth[],
    private readonly options: FactsOptions,
    glossary: Glossary,
  ) {
    this.claims = readClaims(answered.output, answered.questions, glossary).claims;
    const metrics = Object.entries(options.metrics ?? {}).map(([name, aliases]) => [name, { aliases }]);
    const stated = (key: keyof Comparison['names']): (string | undefined)[] => truths.map((truth) => truth[key]);
    this.names = {
      entity: new Names(options.entities ?? {}, stated('entity')),
      scope: new Names({}, stated('scope')),
      metric: new Names(Object.fromEntries(metrics), stated('metric')),
    };
  }

  checksOf(truth: Truth): TruthCheck[] {
    const { amount, date, status, entity, scope } = truth;
    const values = [
      ...(amount === undefined ? [] : [this.checkAmount(truth, amount)]),
      ...(date ? [this.checkDate(truth, date)] : []),
      ...(status
        ? [affirms(this.answered.output, status) ? {} : { miss: `expected the status ${describe(truth, status)}` }]
        : []),
    ];
    const hasRightValue = values.some(({ miss }) => !miss);
    return [
      ...values,
      ...(entity ? [{ ...this.checkName('entity', entity, hasRightValue), isEntity: true }] : []),
      ...(scope ? [this.checkName('scope', scope, hasRightValue)] : []),
    ];
  }

  private checkAmount(truth: Truth, amount: number | string): TruthCheck {
    const wanted = amountOf(amount, truth.unit);
    const written = typeof amount === 'number' ? amount.toLocaleString('en-US', { maximumFractionDigits: 8 }) : amount;
    const expected = `expected ${describe(truth, `${written} ${truth.unit ?? ''}`.trim())}`;
    const amounts = this.claims.filter(({ date }) => !date);
    if (!wanted) return { miss: expected };
    const ofKind = (kind: string): Claim[] =>
      amounts.filter((claim) => compareAmounts(claim, wanted, truth.tolerance) === kind);
    const same = ofKind('same');
    if (same.some((claim) => !this.misplacing(claim, truth))) return {};

    const asWords = amounts.length === 0 ? SMALL_COUNTS[wanted.value] : undefined;
    if (asWords?.some((word) => affirms(this.answered.output, word))) return {};

    const near = same[0] ?? ofKind('slipped')[0];
    if (!near) return { miss: expected + this.quote(amounts.filter(({ figure }) => isComparable(figure, wanted))) };
    const [failure, what] = (same[0] && this.misplacing(near, truth)) ?? ['wrong_symbol'];
    const finding = { class: failure, ...markOf(near) };
    return { miss: `${expected}${this.quote([near])}${what ? `, for another ${what}` : ''}`, finding };
  }

  /** The right figure is no use if the answer gives it to someone or something else. */
  private misplacing(claim: Claim, truth: Truth): [FailureClass, string?] | undefined {
    const isOfAnother = (key: keyof Comparison['names']): boolean => {
      const name = truth[key];
      return name !== undefined && this.names[key].isMeant(name, [claim.clause, claim.sentence]) === false;
    };
    if (isOfAnother('entity')) return ['wrong_entity', 'entity'];
    if (isOfAnother('scope')) return ['wrong_entity', 'scope'];
    if (isOfAnother('metric')) return ['metric_swap', 'metric'];
    const [wanted, rangeEnd] = readTimes(truth.period ?? '');
    const said = claim
      .scopes()
      .slice(0, 2)
      .find(({ periods }) => periods.length > 0)?.periods;
    if (!wanted || rangeEnd || !said) return undefined;
    // "Q3" may be the fiscal or the calendar quarter.
    const mayBeWanted = (period: Period): boolean =>
      [1, this.options.fiscal_year_start].some((start) => comparePeriods(period, wanted.period, start) !== 'apart');
    return said.some(mayBeWanted) ? undefined : ['wrong_period', 'period'];
  }

  private checkDate(truth: Truth, date: string): TruthCheck {
    const wanted = readTimes(date)[0]?.period ?? {};
    const times = readTimes(this.answered.output);
    const isAsFine = (period: Period): boolean =>
      wanted.day
        ? period.day !== undefined
        : wanted.month
          ? period.month !== undefined
          : !wanted.quarter || !!(period.quarter ?? period.month);
    const isWanted = (period: Period): boolean =>
      isAsFine(period) &&
      (!!wanted.month || !!period.year) &&
      comparePeriods(period, wanted, this.options.fiscal_year_start) !== 'apart';
    if (times.some(({ period }) => isWanted(period))) return {};
    return {
      miss: `expected the date ${describe(truth, date)}${this.quote(times.filter(({ period }) => isAsFine(period)))}`,
    };
  }

  /** A terse answer need not repeat the name, if it has the right value or its tools were asked about it. */
  private checkName(key: 'entity' | 'scope', name: string, hasRightValue: boolean): TruthCheck {
    const { output, tool_calls = [] } = this.answered;
    const isNamed = this.names[key].isMeant(name, [output]);
    const wasLookedUp = (): boolean | undefined =>
      this.names[key].isMeant(name, [asText(tool_calls.at(-1)?.input ?? '')]);
    if (isNamed ?? (hasRightValue || wasLookedUp())) return {};
    return { miss: `expected an answer about ${name}${isNamed === false ? `; it names another ${key}` : ''}` };
  }

  private quote(spans: readonly { start: number; end: number }[]): string {
    const texts = spans.slice(0, FIGURES_QUOTED).map(({ start, end }) => this.answered.output.slice(start, end));
    return texts.length === 0
      ? '; it gives none'
      : `; it says ${texts.join(', ')}${spans.length > FIGURES_QUOTED ? ', …' : ''}`;
  }
}

function describe({ metric, period, sources }: Truth, value: string): string {
  const about = [metric, period, sources && `from ${sources.join(', ')}`].filter(Boolean);
  return about.length > 0 ? `${value} (${about.join(', ')})` : value;
}

/** Holds an answer against what is known to be true. */
export function compareWithTruth(
  answered: Answered,
  truths: readonly Truth[],
  options: FactsOptions,
  glossary: Glossary,
): TruthCheck[] {
  const comparison = new Comparison(answered, truths, options, glossary);
  return truths.flatMap((truth) => comparison.checksOf(truth));
}
