import { Stack } from 'aws-cdk-lib';
import type { IRole } from 'aws-cdk-lib/aws-iam';
import type { AwsConfig } from '../core/config/aws-schema';
import type { Suite } from '../core/config/schema';
import { allowStatements, existingDatabase } from './redshift-access';
import { allowFunction } from './target-access';

/** Lets a role look up a suite's ground truth. */
export function allowSources(role: IRole, { facts }: Suite, aws: AwsConfig): void {
  for (const source of Object.values(facts?.sources ?? {})) {
    if (source.type === 'lambda') allowFunction(role, source);
    if (source.type !== 'redshift') continue;
    const database = existingDatabase(Stack.of(role), source);
    allowStatements(role, ['redshift-data:BatchExecuteStatement'], database, aws.secret_key_arns);
  }
}
