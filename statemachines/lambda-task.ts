import { Duration } from 'aws-cdk-lib';
import type { IFunction } from 'aws-cdk-lib/aws-lambda';
import { Errors, JitterType, TaskInput } from 'aws-cdk-lib/aws-stepfunctions';
import { LambdaInvoke } from 'aws-cdk-lib/aws-stepfunctions-tasks';
import type { Construct } from 'constructs';

// CDK's own list leaves out throttling, which new accounts meet at ten Lambdas.
const SERVICE_ERRORS = [
  'Lambda.TooManyRequestsException',
  'Lambda.ServiceException',
  'Lambda.AWSLambdaException',
  'Lambda.SdkClientException',
  'Lambda.ClientExecutionTimeoutException',
];

/** Calls a handler and passes on what it returns. Every handler is safe to repeat, so any error is retried. */
export function lambdaTask(
  scope: Construct,
  name: string,
  handler: IFunction,
  event?: Record<string, unknown>,
): LambdaInvoke {
  const task = new LambdaInvoke(scope, name, {
    lambdaFunction: handler,
    payload: event && TaskInput.fromObject(event),
    outputPath: '$.Payload',
    retryOnServiceExceptions: false,
  });
  const backoff = { interval: Duration.seconds(2), maxDelay: Duration.minutes(1), jitterStrategy: JitterType.FULL };
  task.addRetry({ errors: SERVICE_ERRORS, maxAttempts: 10, ...backoff });
  task.addRetry({ errors: [Errors.ALL], maxAttempts: 5, ...backoff });
  return task;
}
