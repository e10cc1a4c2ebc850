import { formatNumber } from '../../explain';
import type { Binding } from '../binding';
import type { Ledger } from './ledger';
import { nearest } from './readings';
import { averaged, changeIn, growthOf, inDays, lone, minus, over, plus, restOf, type Term, withinYear } from './term';

const MOST_SIGNED_TERMS = 6;

function formulasOver(operands: readonly Term[]): Term[] {
  const [a, b, ...more] = operands;
  if (!a || operands.length > MOST_SIGNED_TERMS) return [];
  if (!b) return [averaged(a), changeIn(a), growthOf(a), withinYear(a), restOf(a), inDays(a)];
  const sums = [b, ...more].reduce((left, term) => left.flatMap((sum) => [plus(sum, term), minus(sum, term)]), [a]);
  const ratios = more.length > 0 ? [] : [over(a, b), over(b, a), over(a, averaged(b)), over(averaged(a), b)];
  return [...sums, minus(b, a), ...ratios, ...ratios.map(inDays)];
}

/** The row or formula behind each sound figure of an answer, so that the same can be worked out for another year. */
export class Formulas {
  private readonly byBinding = new Map<Binding, Term | undefined>();
  private readonly byValue = new Map<number, Term>();

  constructor(private readonly ledger: Ledger) {}

  /** Takes in the bindings that are new, in the answer's order. */
  learn(bindings: readonly Binding[]): void {
    for (const binding of bindings) if (!this.byBinding.has(binding)) this.record(binding, this.trace(binding));
  }

  record(binding: Binding, term: Term | undefined): void {
    this.byBinding.set(binding, term);
    if (term) this.byValue.set(Math.abs(binding.claim.figure.value), term);
  }

  of(binding: Binding): Term | undefined {
    return this.byBinding.get(binding);
  }

  private trace(binding: Binding): Term | undefined {
    const { claim } = binding;
    if (claim.date) return undefined;
    if (binding.kind === 'grounded')
      return binding.match.fact.line ? this.ledger.termOf(binding.match.fact.line) : this.standingAlone(binding);
    if (binding.kind !== 'derived') return undefined;
    const operands = binding.from.flatMap(
      (value) => this.byValue.get(Math.abs(value)) ?? (Math.abs(value) > 12 && this.ledger.holding(value)) ?? [],
    );
    const formulas = formulasOver([...new Set(operands.filter((term) => term !== false))]);
    return nearest(claim, formulas, this.ledger.scale)?.term ?? this.standingAlone(binding);
  }

  private standingAlone({ claim: { figure } }: Binding): Term | undefined {
    const { value, scale, unit, currency, step } = figure;
    const name = formatNumber(value);
    if (unit?.dimension === 'percent') return lone(name, 'ratio', (value * unit.factor) / 100);
    if (unit) return unit.name === 'day' ? lone(name, 'days', value) : undefined;
    const isRatio = !scale && !currency && step < 0.1;
    return isRatio ? lone(name, 'ratio', value) : lone(name, 'amount', Math.abs(value) * (scale ?? this.ledger.scale));
  }
}
