import { ArnFormat, type Stack } from 'aws-cdk-lib';
import type { IRole } from 'aws-cdk-lib/aws-iam';
import { connectionOf, type ExistingDatabase, type RedshiftConnection } from '../adapters/aws/redshift-connection';
import { allow } from './permissions';
import { allowSecrets } from './target-access';

export interface RedshiftDatabase {
  readonly connection: RedshiftConnection;
  /** Of the workgroup or cluster. */
  readonly arn: string;
}

export function existingDatabase(stack: Stack, config: ExistingDatabase): RedshiftDatabase {
  const { workgroup_arn, cluster, region } = config;
  const ofCluster = { service: 'redshift', region, resource: 'cluster', resourceName: cluster };
  return {
    arn: workgroup_arn ?? stack.formatArn({ ...ofCluster, arnFormat: ArnFormat.COLON_RESOURCE_NAME }),
    connection: connectionOf(config),
  };
}

/** Lets a role log in, send statements with these actions, and read their results. */
export function allowStatements(
  role: IRole,
  actions: readonly string[],
  { connection, arn }: RedshiftDatabase,
  secretKeyArns: readonly string[],
): void {
  allow(role, actions, [arn]);
  const why = 'Statements have no ARN, and the Data API shows a role only its own.';
  allow(role, ['redshift-data:DescribeStatement', 'redshift-data:GetStatementResult'], ['*'], why);
  if (connection.SecretArn) allowSecrets(role, [connection.SecretArn], secretKeyArns);
  else if (connection.ClusterIdentifier)
    allow(
      role,
      ['redshift:GetClusterCredentialsWithIAM'],
      [`${arn.replace(':cluster:', ':dbname:')}/${connection.Database}`],
    );
  else allow(role, ['redshift-serverless:GetCredentials'], [arn]);
}
