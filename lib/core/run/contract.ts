import { concurrencyFor, sliceOf } from '../canary/slice';
import { type Slot, stampOf } from '../canary/slots';
import { requestTemplates } from '../config/coherence';
import { placeholdersIn } from '../config/placeholders';
import type { Suite } from '../config/schema';
import { type Evaluator, type EvaluatorInfo, firstCaseProblem, infoOf } from '../evaluators/evaluator';
import { type GoldenCase, turnsOf } from '../golden/case';
import { type GoldenSet, loadGoldenSet } from '../golden/load';
import { type RunKind, runIdOf } from '../store/keys';
import { suggestion } from '../validation/suggest';
import { valueAt } from '../values';
import type { Thresholds } from './assess';
import { batchCount, type FanOut } from './fan-out';
import type { RunHeader, RunRequest } from './plan';

export const DEFAULT_PASS_RATE = 0.9;

/** A suite with its checked cases: all that planning a run needs. It is plain data, so it can be deployed. */
export interface Contract {
  readonly suite: Suite;
  readonly golden: GoldenSet;
  readonly evaluators: readonly EvaluatorInfo[];
  readonly concurrency: number;
}

function roleProblem({ identities }: Suite, { role }: GoldenCase): string | undefined {
  if (role === undefined || Object.hasOwn(identities, role)) return undefined;
  const roles = Object.keys(identities);
  const advice = roles.length > 0 ? suggestion(role, roles) : 'Add it to the suite\'s "identities".';
  return `no identity is configured for the role "${role}". ${advice}`;
}

export async function loadContract(suite: Suite, evaluators: readonly Evaluator[]): Promise<Contract> {
  const needed = placeholdersIn(requestTemplates(suite.target)).filter((path) => path.startsWith('metadata'));
  const templateProblem = (goldenCase: GoldenCase): string | undefined => {
    const missing = needed.find((path) => valueAt(goldenCase, path) === undefined);
    return missing && `the target's request uses {{${missing}}}, which this case lacks. Add it.`;
  };
  const golden = await loadGoldenSet(
    suite.golden,
    (goldenCase) =>
      roleProblem(suite, goldenCase) ?? templateProblem(goldenCase) ?? firstCaseProblem(evaluators, goldenCase),
  );
  return { suite, golden, evaluators: evaluators.map(infoOf), concurrency: concurrencyFor(suite, golden.cases) };
}

export function contractWarnings({ suite, golden, evaluators }: Contract): string[] {
  const names = evaluators.map(({ name }) => name);
  const isPassedOver = (check: string): boolean =>
    !names.includes('expected') && !(check === 'facts' && names.includes(check));
  const checks = golden.cases.flatMap(turnsOf).flatMap((turn) => Object.keys(turn.expected ?? {}));
  if (!checks.some(isPassedOver)) return [];
  return [`${suite.name}: its cases have "expected", but that evaluator is not among its "evaluators". Add it.`];
}

export function headerOf(contract: Contract, kind: RunKind, stamp: string, thresholds: Thresholds): RunHeader {
  const { suite, golden, evaluators } = contract;
  return {
    run_id: runIdOf(suite.name, kind, stamp),
    suite: suite.name,
    kind,
    level: suite.level,
    started_at: new Date().toISOString(),
    golden_hash: golden.hash,
    evaluators,
    thresholds,
  };
}

/** The run of one window or day. Without a fan-out it is a single batch. */
export function scheduledRun(contract: Contract, slot: Slot, fanOut?: FanOut): RunRequest {
  const { suite, golden } = contract;
  const isWindow = slot.kind === 'canary';
  const pass_rate = isWindow ? suite.canary.threshold : (suite.thresholds.pass_rate ?? DEFAULT_PASS_RATE);
  const cases = isWindow ? sliceOf(golden.cases, suite, slot.number) : golden.cases;
  const trials = isWindow ? 1 : suite.trials;
  const header = headerOf(contract, slot.kind, stampOf(slot), { ...suite.thresholds, pass_rate });
  const batches = fanOut ? batchCount(cases.length * trials, fanOut) : 1;
  return { header: { ...header, slot: slot.start.toISOString() }, suite, cases, trials, batches };
}
