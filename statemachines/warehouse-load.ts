import { Duration } from 'aws-cdk-lib';
import type { IFunction } from 'aws-cdk-lib/aws-lambda';
import { Choice, Condition, DefinitionBody, Succeed } from 'aws-cdk-lib/aws-stepfunctions';
import type { Construct } from 'constructs';
import { lambdaTask } from './lambda-task';
import type { Workflow } from './workflow';

/** Loads until the warehouse has caught up. */
export function warehouseLoadWorkflow(scope: Construct, loader: IFunction): Workflow {
  const load = lambdaTask(scope, 'Load', loader);
  load.next(
    new Choice(scope, 'More runs?')
      .when(Condition.booleanEquals('$.more', true), load)
      .otherwise(new Succeed(scope, 'Caught up')),
  );
  return { definitionBody: DefinitionBody.fromChainable(load), timeout: Duration.hours(6) };
}
