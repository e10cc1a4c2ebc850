import type { RunKind } from '../store/keys';
import { exactPercent, grouped, percent, plural } from '../wording';

export const DEFAULT_MIN_SCORED = 0.8;

export interface Thresholds {
  /** Without it, any failure fails the run and any unscored trial leaves it inconclusive. */
  readonly pass_rate?: number;
  readonly min_scored: number;
}

export interface Counts {
  readonly passed: number;
  readonly failed: number;
  readonly agent_errors: number;
  readonly unscored: number;
  readonly must_pass_failed: number;
  readonly must_pass_unscored: number;
  /** Unscored trials that every evaluator skipped. */
  readonly unchecked: number;
}

export type Outcome = 'pass' | 'fail' | 'inconclusive';

export interface Assessment {
  readonly outcome: Outcome;
  /** One sentence, which quotes no answer. */
  readonly reason: string;
}

/** Decides a run. It passes only on enough evidence, and fails on little only if the rest could not have saved it. */
export function assess(counts: Counts, { pass_rate: threshold, min_scored }: Thresholds, kind: RunKind): Assessment {
  const { passed, failed, agent_errors, unscored, must_pass_failed, must_pass_unscored } = counts;
  const scored = passed + failed + agent_errors;
  const total = scored + unscored;
  if (scored === 0) return { outcome: 'inconclusive', reason: `none of ${plural(total, 'trial')} could be scored` };

  const rate = `${grouped(passed)} of ${grouped(scored)} passed (${percent(passed / scored)})`;
  const decide = (outcome: Outcome, ...clauses: (string | false)[]): Assessment => ({
    outcome,
    reason: [rate, ...clauses].filter(Boolean).join(', '),
  });
  const errors = agent_errors > 0 && `with ${plural(agent_errors, 'agent error')}`;
  const mustPass = must_pass_failed > 0 && `and ${plural(must_pass_failed, 'must-pass trial')} failed`;
  const gaps = `but ${plural(unscored, 'trial')} could not be scored`;

  if (threshold === undefined) {
    if (passed < scored) return decide('fail', errors, mustPass);
    return unscored > 0 ? decide('inconclusive', gaps) : decide('pass');
  }

  const isEnoughScored = scored / total >= min_scored;
  const bestRate = isEnoughScored ? passed / scored : (passed + unscored) / total;
  if (bestRate < threshold) return decide('fail', `below the ${exactPercent(threshold)} threshold`, errors, mustPass);
  if (mustPass) return decide('fail', errors, mustPass.replace('and', 'but'));
  if (!isEnoughScored) return decide('inconclusive', gaps);
  if (must_pass_unscored > 0) {
    return decide('inconclusive', `but ${plural(must_pass_unscored, 'must-pass trial')} could not be scored`);
  }
  // A gap in the cases is for the daily run to raise. In a window it would page.
  if (counts.unchecked > 0 && kind !== 'canary')
    return decide('inconclusive', `but nothing checked ${plural(counts.unchecked, 'trial')}`);
  return decide('pass', `meeting the ${exactPercent(threshold)} threshold`);
}
