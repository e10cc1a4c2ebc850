import { App, Validations } from 'aws-cdk-lib';
import { AwsSolutionsChecks } from 'cdk-nag';
import { addExampleAgent } from '../examples/sales-assistant/stack';
import { InputError } from '../lib/core/errors';
import { createStacks, loadDeployment } from '../lib/infra';

async function main(): Promise<void> {
  const app = new App();
  const environment: string = app.node.tryGetContext('env') ?? 'dev';
  const deployment = await loadDeployment({ file: app.node.tryGetContext('config'), environment });
  const stacks = createStacks(app, deployment);
  const example = addExampleAgent(app, deployment);
  // The first window must find the agent there.
  if (example) stacks.suites.addStackDependency(example);
  Validations.of(app).addPlugins(new AwsSolutionsChecks(app));
  app.synth();
}

main().catch((error: unknown) => {
  console.error(error instanceof InputError ? error.message : error);
  process.exitCode = 1;
});
