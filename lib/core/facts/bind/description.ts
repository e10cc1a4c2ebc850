import type { Claim, Scope } from '../claims/claim';
import type { Fact, Label } from '../evidence/fact';
import { comparePeriods, type Period } from '../text/periods';
import type { WordCounts } from '../text/words';

// Words of a name that an answer may leave out and still mean it.
const OPTIONAL_WORDS = new Set('total amount value count number num all data'.split(' '));

export function isOptional(word: string): boolean {
  return OPTIONAL_WORDS.has(word);
}

/** Whether the words name the label: all of a short one, or most of a long one. */
export function isNamed({ words }: Label, said: WordCounts): boolean {
  let [needed, found] = [0, 0];
  for (const word of words) {
    if (said.has(word)) found++;
    if (said.has(word) || !isOptional(word)) needed++;
  }
  return found > 0 && found >= (needed <= 3 ? needed : needed * 0.75);
}

/** How well a claim's context describes facts. Nearer rings count for more. */
export class Description {
  readonly scopes: readonly Scope[];
  private readonly weights = new Map<Label, number>();
  private readonly periodWeights = new Map<Period, number>();

  constructor(
    readonly claim: Claim,
    readonly fiscalStart: number,
  ) {
    this.scopes = claim.scopes();
  }

  /** Above 0 if any ring names the label, or part of it. */
  weightOf(label: Label): number {
    let weight = this.weights.get(label);
    if (weight === undefined) {
      weight = this.scopes.reduce((best, { words }, ring) => {
        const found = label.allWords.filter((word) => words.has(word)).length;
        const whole = isNamed(label, words) ? 1 : 0.5;
        return Math.max(best, (found * whole * (found / label.allWords.length) ** 0.5) / (1 + Math.min(ring, 2) / 2));
      }, 0);
      this.weights.set(label, weight);
    }
    return weight;
  }

  isNamedAnywhere(label: Label): boolean {
    return this.weightOf(label) > 0 && this.scopes.some(({ words }) => isNamed(label, words));
  }

  /** Whether the figure's own clause names the fact's own metric, and the context has nothing against its period. */
  isNamedByClause(fact: Fact): boolean {
    const metrics = fact.labels.filter(({ role }) => role === 'metric');
    const name = (fact.origin === 'table' ? fact.labels : metrics).reduce<Label | undefined>(
      (best, label) => (best && this.weightOf(best) > this.weightOf(label) ? best : label),
      undefined,
    );
    const [clause] = this.scopes;
    return Boolean(name && clause && isNamed(name, clause.words)) && this.weightOfPeriod(fact.period) >= 0;
  }

  /** 1 for the period that the nearest ring to name any asks for, and -1 for another. */
  weightOfPeriod(period: Period | undefined): number {
    if (!period) return 0;
    let weight = this.periodWeights.get(period);
    if (weight === undefined) {
      const asked = this.scopes.find(({ periods }) => periods.length > 0)?.periods ?? [];
      const outcomes = asked.map((each) => comparePeriods(each, period, this.fiscalStart));
      weight = outcomes.length === 0 ? 0 : outcomes.includes('same') ? 1 : outcomes.includes('overlapping') ? 0.5 : -1;
      this.periodWeights.set(period, weight);
    }
    return weight;
  }

  labelFit(fact: Fact): number {
    let fit = 0;
    for (const label of fact.labels) fit += this.weightOf(label);
    return fit;
  }

  fit(fact: Fact): number {
    return this.labelFit(fact) + this.weightOfPeriod(fact.period) * 0.75;
  }

  /** The best described of the facts, best first. */
  closest(facts: readonly Fact[], count: number): Fact[] {
    const best: { fact: Fact; fit: number }[] = [];
    for (const fact of facts) {
      const fit = this.fit(fact);
      if (best.length === count && fit <= (best.at(-1)?.fit ?? 0)) continue;
      best.splice(best.findLastIndex((entry) => entry.fit >= fit) + 1, 0, { fact, fit });
      best.length = Math.min(best.length, count);
    }
    return best.map(({ fact }) => fact);
  }
}
