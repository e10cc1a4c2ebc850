/** One of `WorkgroupName` and `ClusterIdentifier` is set. Without a secret, the login is the caller's IAM role. */
export interface RedshiftConnection {
  readonly Database: string;
  readonly WorkgroupName?: string;
  readonly ClusterIdentifier?: string;
  readonly SecretArn?: string;
}

/** A user's own workgroup or cluster, as the config names it. */
export interface ExistingDatabase {
  readonly database: string;
  readonly secret_arn?: string;
  readonly workgroup_arn?: string;
  readonly cluster?: string;
  readonly region?: string;
}

export function connectionOf({ database, secret_arn, workgroup_arn, cluster }: ExistingDatabase): RedshiftConnection {
  // A workgroup's ARN holds its id and not its name, so the config gives the ARN, which the Data API takes too.
  return { Database: database, SecretArn: secret_arn, WorkgroupName: workgroup_arn, ClusterIdentifier: cluster };
}
