import type { Claim } from '../claims/claim';
import type { Evidence, Fact } from '../evidence/fact';
import { citeFact } from '../explain';
import { pattern } from '../text/pattern';
import { describePeriod } from '../text/periods';
import type { Binding } from './binding';
import type { Matcher } from './match';

const HIGH = /\b(?:high(?:est)?|peak(?:ed|ing|s)?|maximum)\b/i;
const LOW = /\b(?:low(?:est)?|minimum|bottom(?:ed|ing)?)\b/i;
const WHOLE_RANGE = /\b(?:rang(?:e[ds]?|ing)|fluctuat(?:e[ds]?|ing)|var(?:y|ying|ie[ds]))\b/i;
// The extreme of some part of the series, which we cannot pick out.
const OF_A_PART = pattern('i')`
  \b(?:\w*day(?:time)?|night\w*|overnight|morning|afternoon|evening|noon|highs|lows|since|until|so far
  |excluding|except|second|third|mostly|general\w*|typical\w*|usual\w*|but|among|daily|averag\w+)\b`;
const FEWEST_PERIODS = 3;

function extremeOf({ figure, clause, sentence }: Claim): 1 | -1 | undefined {
  const [isHigh, isLow] = [HIGH.test(clause), LOW.test(clause)];
  if (isHigh !== isLow) return isHigh ? 1 : -1;
  return figure.rangeWith && WHOLE_RANGE.test(sentence) ? (figure.value > figure.rangeWith.value ? 1 : -1) : undefined;
}

/** A figure that is given as the peak or the low of a series, when another period's is. */
export function checkExtreme(binding: Binding, evidence: Evidence, matcher: Matcher): Binding {
  if (binding.kind !== 'grounded') return binding;
  const { claim } = binding;
  const source = binding.match.fact;
  const sense = source.origin === 'data' && source.period ? extremeOf(claim) : undefined;
  if (!sense || OF_A_PART.test(claim.sentence.replace(/\b(?!the )\w+[- ]days?\b/gi, ''))) return binding;
  // A named period, here or in the question, may narrow the series in the same way.
  const isNarrowed = claim
    .scopes()
    .some(({ periods, nearbyPeriods }, ring) => (ring < 2 ? nearbyPeriods : periods).length > 0);
  if (isNarrowed || source.labels.some(({ text }) => HIGH.test(text) || LOW.test(text))) return binding;

  const isPeer = ({ series, labels }: Fact): boolean =>
    series === source.series &&
    labels.length === source.labels.length &&
    labels.every((label) => source.labels.includes(label));
  const peers = evidence.facts.filter(isPeer);
  const extreme = peers.reduce((best, fact) => (fact.value * sense > best.value * sense ? fact : best), source);
  const isOverTime = new Set(peers.map(({ period }) => describePeriod(period ?? {}))).size >= FEWEST_PERIODS;
  const match = matcher.match(claim, extreme);
  if (!isOverTime || (match && !match.slip)) return binding;
  return {
    claim,
    kind: 'swapped',
    fact: source,
    differsIn: 'period',
    detail: `and the ${sense > 0 ? 'highest' : 'lowest'} is another: ${citeFact(extreme)}`,
  };
}
