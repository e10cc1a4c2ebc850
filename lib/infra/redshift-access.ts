import { ArnFormat, type Stack } from 'aws-cdk-lib';
import type { IRole } from 'aws-cdk-lib/aws-iam';
import type { RedshiftConnection } from '../adapters/aws/redshift-data';
import { allow } from './permissions';
import { allowSecrets } from './target-access';

export interface RedshiftDatabase {
  readonly connection: RedshiftConnection;
  /** Of the workgroup or cluster. */
  readonly arn: string;
}

interface ExistingDatabase {
  readonly database: string;
  readonly secret_arn?: string;
  readonly workgroup_arn?: string;
  readonly cluster?: string;
  readonly region?: string;
}

export function existingDatabase(stack: Stack, config: ExistingDatabase): RedshiftDatabase {
  const { database, secret_arn, workgroup_arn, cluster, region } = config;
  const ofCluster = { service: 'redshift', region, resource: 'cluster', resourceName: cluster };
  return {
    arn: workgroup_arn ?? stack.formatArn({ ...ofCluster, arnFormat: ArnFormat.COLON_RESOURCE_NAME }),
    // A workgroup's ARN holds its id and not its name, so the config gives the ARN, which the Data API takes too.
    connection: { Database: database, SecretArn: secret_arn, WorkgroupName: workgroup_arn, ClusterIdentifier: cluster },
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
