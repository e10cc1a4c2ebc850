import type { Evaluator, Judgement } from './evaluator';

/** Reports a verdict that was reached elsewhere, such as a benchmark's own reward. */
export const recorded: Evaluator = {
  name: 'recorded',
  version: '1',
  tier: 'mechanical',
  granularity: 'trajectory',
  evaluate({ passed }): Judgement {
    if (passed === undefined) return { status: 'skipped', reason: 'the answer has no "passed" verdict' };
    return passed ? { status: 'pass', reason: 'recorded as passed' } : { status: 'fail', reason: 'recorded as failed' };
  },
};
