import type { Binding } from './bind/binding';
import { operationsIn } from './bind/operations';
import { citeFact, describeSlip, distinguish, formatFact, formatNumber } from './explain';
import type { CalculationPolicy, FailureClass } from './options';
import { pattern } from './text/pattern';

export interface Fault {
  readonly class: FailureClass;
  /** What the evidence says against the figure. */
  readonly explanation: string;
}

const SWAP_CLASSES = { entity: 'wrong_entity', metric: 'metric_swap', period: 'wrong_period' } as const;
const OWNS_UP = pattern('i')`
  \b(?:calculat|comput(?:ed|ing|ation)|I compute|estimat|deriv(?!ative)|extrapolat|multipl[yi]|divid(?!end)
  |subtract|summing|adding|(?:I|we) add(?:ed)?\b|work(?:s|ed) out|by my|averaging)|[×÷]|\b(?:x ?\d|times (?:\d
  |four|twelve))|计算|估算`;
const ASKS_TO_CALCULATE = /\b(?:calculat|compute (?:the|its|a)\b|work out|estimat|analy[sz])|计算/i;

function isPermitted(
  binding: Extract<Binding, { kind: 'derived' }>,
  policy: CalculationPolicy,
  question: string,
): boolean {
  if (policy !== 'disclosed') return policy === 'allow';
  const { operation, isShown, claim } = binding;
  const isAsked =
    ASKS_TO_CALCULATE.test(question) || (operation !== undefined && operationsIn(question).has(operation));
  // With its operands on the page, a figure still has to say that it is their sum or their difference.
  const isExplained = isShown && (operation === undefined || operationsIn(claim.sentence).size > 0);
  return isAsked || isExplained || OWNS_UP.test(claim.sentence);
}

/** Stage 4: the failure class of a claim that did not bind, with its explanation. */
export function classify(binding: Binding, policy: CalculationPolicy, question: string): Fault | undefined {
  switch (binding.kind) {
    case 'grounded':
    case 'unchecked':
      return undefined;
    case 'derived': {
      if (isPermitted(binding, policy, question)) return undefined;
      const why = policy === 'forbid' ? 'and calculations are forbidden' : 'which was neither asked for nor shown';
      return { class: 'unauthorized_calculation', explanation: `no tool gave it: it is ${binding.working}, ${why}` };
    }
    case 'misstated': {
      const { fact, slip, detail } = binding;
      const explanation = fact
        ? `${citeFact(fact)} (${detail ?? describeSlip(slip)})`
        : `${detail} (${describeSlip(slip)})`;
      return { class: 'wrong_symbol', explanation };
    }
    case 'swapped': {
      const { fact, rival, detail = '' } = binding;
      const explanation =
        fact && rival
          ? `that is ${fact.source} (${distinguish(fact, rival.fact)}); for ${distinguish(rival.fact, fact)}, ${citeFact(rival.fact)}`
          : `${fact ? `that is ${fact.source}, ` : ''}${detail}`;
      return { class: SWAP_CLASSES[binding.differsIn], explanation };
    }
    case 'unsourced': {
      const { closest, computed } = binding;
      if (computed !== undefined)
        return { class: 'hallucination', explanation: `the working comes to ${formatNumber(computed)}` };
      return {
        class: 'hallucination',
        explanation: `nothing in the evidence gives it${closest ? `; the nearest in meaning, ${closest.source}, is ${formatFact(closest)}` : ''}`,
      };
    }
  }
}
