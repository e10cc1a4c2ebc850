import { isSameCurrency } from '../text/money';
import type { Binding } from './binding';

/** The most common value. In a tie `fallback` decides. */
function commonest<T>(values: readonly T[], fallback: (a: T, b: T) => number): T | undefined {
  const count = (value: T): number => values.filter((other) => other === value).length;
  return [...new Set(values)].sort((a, b) => count(b) - count(a) || fallback(a, b))[0];
}

/**
 * Where the evidence does not give a table's scale or currency, the answer must at least agree with itself:
 * cells of one table are not in thousands here and in millions there.
 */
export function checkConsistency(bindings: readonly Binding[], evidenceHasCurrency: boolean): Binding[] {
  const impliedBy = (binding: Binding): number | undefined => {
    const { scale } = binding.claim.figure;
    return binding.kind === 'grounded' && scale && binding.match.fact.origin === 'table'
      ? binding.match.impliedScale
      : undefined;
  };
  const implied = bindings.flatMap((binding) => impliedBy(binding) ?? []);
  const worked = bindings.flatMap(({ kind, claim }) =>
    kind === 'derived' && implied.includes(claim.figure.scale ?? 0) ? (claim.figure.scale ?? []) : [],
  );
  const scale = commonest([...implied, ...worked], (a, b) => a - b);
  const currency = evidenceHasCurrency
    ? undefined
    : commonest(
        bindings.flatMap(({ claim }) => claim.figure.currency ?? []),
        (a, b) => Number(b === '$') - Number(a === '$'),
      );

  return bindings.map((binding) => {
    if (binding.kind !== 'grounded') return binding;
    const { claim, match } = binding;
    const own = impliedBy(binding);
    if (own && scale && own !== scale) {
      return {
        claim,
        kind: 'misstated',
        fact: match.fact,
        slip: { of: 'scale', factor: own / scale },
        detail: 'the answer gives this table another scale elsewhere',
      };
    }
    if (!currency || isSameCurrency(claim.figure.currency ?? currency, currency)) return binding;
    return {
      claim,
      kind: 'misstated',
      fact: match.fact,
      slip: { of: 'currency' },
      detail: `the rest of the answer is in ${currency}`,
    };
  });
}
