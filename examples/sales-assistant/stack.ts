import { Duration, type Stack } from 'aws-cdk-lib';
import type { Construct } from 'constructs';
import type { Deployment } from '../../lib/infra';
import { createLogGroup, HandlerFunction } from '../../lib/infra/handler-function';
import { stackFor } from '../../lib/infra/stacks';
import { parseFaults } from './faults';

/** Deploys the assistant as a Lambda with no URL, if a suite names it as its target. `-c faults=...` breaks it. */
export function addExampleAgent(scope: Construct, deployment: Deployment): Stack | undefined {
  const functionName = `${deployment.name}-example-agent`;
  if (!deployment.suites.some(({ suite: { target } }) => target.type === 'lambda' && target.function === functionName))
    return undefined;
  const stack = stackFor(scope, deployment, 'example');
  const agent = new HandlerFunction(stack, 'SalesAssistant', {
    functionName,
    entry: require.resolve('./lambda'),
    timeout: Duration.seconds(30),
    logGroup: createLogGroup(stack),
  });
  agent.function.addEnvironment('SALES_FAULTS', parseFaults(scope.node.tryGetContext('faults')).join(','));
  return stack;
}
