import { addCounts } from '../../facts/counts';
import type { FactsOptions } from '../../facts/options';
import type { Sources } from '../../facts/truth/resolve';
import { type GoldenCase, turnsOf } from '../../golden/case';
import { decidingStatus, type Evaluator, type Judgement, type Sample } from '../evaluator';
import type { GroundTruth } from './ground-truth';

export interface FactsSetup extends FactsOptions {
  readonly sources: Sources;
}

function statesFacts(goldenCase: GoldenCase): boolean {
  return turnsOf(goldenCase).some(({ expected }) => expected?.facts);
}

/** The worse of the two decides. Partial credit is the ground truth's, unless the other check also failed. */
function joined(own: Judgement, truth: Judgement): Judgement {
  const status = decidingStatus([own, truth]) ?? 'skipped';
  const reasons = [own, truth].filter((part) => part.status === status).map(({ reason }) => reason);
  const ownFindings = own.findings ?? [];
  const added = (truth.findings ?? []).filter(({ start }) => !ownFindings.some((finding) => finding.start === start));
  const findings = [...ownFindings, ...added];
  return {
    status,
    reason: reasons.join('\n'),
    score:
      status === 'unscored'
        ? undefined
        : own.status === 'fail'
          ? Math.min(own.score ?? 0, truth.score ?? 1)
          : truth.score,
    findings: findings.length > 0 ? findings : undefined,
    grounded: own.grounded,
    figures: addCounts(own.figures, truth.figures),
    truth: truth.truth,
  };
}

/** Adds the check of `expected.facts` to an evaluator. Its code is loaded when the first case needs it. */
export function withGroundTruth(evaluator: Evaluator, setup: FactsSetup): Evaluator {
  let loading: Promise<GroundTruth> | undefined;
  const groundTruth = (): Promise<GroundTruth> => {
    loading ??= import('./ground-truth').then((loaded) => new loaded.GroundTruth(setup, setup.sources));
    return loading;
  };
  return {
    ...evaluator,
    checkCase(goldenCase: GoldenCase): string | undefined | Promise<string | undefined> {
      const own = evaluator.checkCase?.(goldenCase);
      if (!statesFacts(goldenCase)) return own;
      return Promise.all([own, groundTruth()]).then(([problem, truth]) => problem ?? truth.checkCase(goldenCase));
    },
    evaluate(sample: Sample): Judgement | Promise<Judgement> {
      const own = evaluator.evaluate(sample);
      if (!statesFacts(sample.case)) return own;
      return Promise.all([own, groundTruth().then((truth) => truth.judge(sample))]).then((parts) => joined(...parts));
    },
  };
}
