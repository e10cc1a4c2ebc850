import { Duration } from 'aws-cdk-lib';
import type { IFunction } from 'aws-cdk-lib/aws-lambda';
import {
  Choice,
  Condition,
  DefinitionBody,
  Map as InlineMap,
  JsonPath,
  Pass,
  Succeed,
} from 'aws-cdk-lib/aws-stepfunctions';
import type { Construct } from 'constructs';
import type { PlanOutput } from '../lambdas/contracts';
import { CALLING_MINUTES } from '../lib/core/canary/slots';
import type { ScheduledKind } from '../lib/core/store/keys';
import { lambdaTask } from './lambda-task';
import type { Workflow } from './workflow';

export interface EvaluationSteps {
  readonly plan: IFunction;
  readonly evaluate: IFunction;
  readonly summarise: IFunction;
  /** How many batches run at once. */
  readonly lanes: number;
}

// The machine's timeout skips every Catch, and so the verdict. Batches stop by themselves well before it.
const MINUTES_TO_SUMMARISE = 20;

/** The canary's workflow, or the daily one: plan, evaluate each batch, summarise. The state holds no case or answer. */
export function evaluationWorkflow(scope: Construct, kind: ScheduledKind, steps: EvaluationSteps): Workflow {
  const plan = lambdaTask(scope, 'Plan', steps.plan, {
    kind,
    execution: JsonPath.executionId,
    input: JsonPath.entirePayload,
  });
  const evaluate = lambdaTask(scope, 'Evaluate', steps.evaluate);
  const summarise = lambdaTask(scope, 'Summarise', steps.summarise, { run_id: JsonPath.stringAt('$.run_id') });

  // The summary counts the trials of a lost batch as unscored.
  evaluate.addCatch(new Pass(scope, 'Batch lost'), { resultPath: JsonPath.DISCARD });
  evaluate.next(
    new Choice(scope, 'Batch done?')
      .when(Condition.booleanEquals('$.done', true), new Pass(scope, 'Batch done'))
      .otherwise(evaluate),
  );

  const batches = new InlineMap(scope, 'Batches', {
    itemsPath: '$.batches',
    itemSelector: {
      run_id: JsonPath.stringAt('$.run_id'),
      deadline: JsonPath.stringAt('$.deadline'),
      batch: JsonPath.numberAt('$$.Map.Item.Value'),
      shift: 0,
    },
    maxConcurrency: steps.lanes,
    resultPath: JsonPath.DISCARD,
  }).itemProcessor(evaluate);

  const nextIs = (next: PlanOutput['next']): Condition => Condition.stringEquals('$.next', next);
  plan.next(
    new Choice(scope, 'What is left?')
      .when(nextIs('evaluate'), batches.next(summarise))
      .when(nextIs('summarise'), summarise)
      .otherwise(new Succeed(scope, 'Another execution has it')),
  );

  return {
    definitionBody: DefinitionBody.fromChainable(plan),
    timeout: Duration.minutes(CALLING_MINUTES[kind] + MINUTES_TO_SUMMARISE),
  };
}
