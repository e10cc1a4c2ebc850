import type { Duration } from 'aws-cdk-lib';
import type { DefinitionBody } from 'aws-cdk-lib/aws-stepfunctions';

export interface Workflow {
  readonly definitionBody: DefinitionBody;
  readonly timeout: Duration;
}
