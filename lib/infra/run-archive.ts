import { Duration, RemovalPolicy } from 'aws-cdk-lib';
import type { IRole } from 'aws-cdk-lib/aws-iam';
import { type IKey, Key } from 'aws-cdk-lib/aws-kms';
import { BlockPublicAccess, Bucket, BucketEncryption } from 'aws-cdk-lib/aws-s3';
import { Construct } from 'constructs';
import { PREFIX } from '../core/store/keys';
import { acknowledge } from './acknowledge';
import { allow } from './permissions';

export interface RunArchiveProps {
  /**
   * How long questions, answers and tool output stay stored. Scores and verdicts do not expire.
   * @default Duration.days(90)
   */
  readonly transcriptRetention?: Duration;
  /** @default a new key, which is retained with the bucket */
  readonly encryptionKey?: IKey;
}

const ONE_DAY = Duration.days(1);
const WHY_WILDCARD = 'Each run adds keys under these prefixes.';

/** The bucket that is the record of every run. It outlives its stack, and no role of ours can delete from it. */
export class RunArchive extends Construct {
  readonly bucket: Bucket;
  readonly key: IKey;
  readonly transcriptRetention: Duration;

  constructor(scope: Construct, id: string, props: RunArchiveProps = {}) {
    super(scope, id);
    this.transcriptRetention = props.transcriptRetention ?? Duration.days(90);
    this.key =
      props.encryptionKey ?? new Key(this, 'Key', { enableKeyRotation: true, removalPolicy: RemovalPolicy.RETAIN });
    this.bucket = new Bucket(this, 'Bucket', {
      encryption: BucketEncryption.KMS,
      encryptionKey: this.key,
      bucketKeyEnabled: true,
      versioned: true,
      enforceSSL: true,
      blockPublicAccess: BlockPublicAccess.BLOCK_ALL,
      removalPolicy: RemovalPolicy.RETAIN,
      lifecycleRules: [
        // In a versioned bucket, expiry only hides an object. The text goes when its old version does.
        { prefix: PREFIX.transcripts, expiration: this.transcriptRetention, noncurrentVersionExpiration: ONE_DAY },
        { prefix: PREFIX.staging, expiration: ONE_DAY, noncurrentVersionExpiration: ONE_DAY },
        { expiredObjectDeleteMarker: true, abortIncompleteMultipartUploadAfter: ONE_DAY },
      ],
    });
    acknowledge(
      this.bucket,
      'S1',
      "Access logging is left to the account's CloudTrail data events, which name the role.",
    );
  }

  /** Lets a role read the keys that match these patterns. */
  grantRead(role: IRole, patterns: readonly string[]): void {
    allow(role, ['s3:GetObject'], this.arnsOf(patterns), WHY_WILDCARD);
    // Without the right to list the whole bucket, S3 answers 403 for a missing key. Keys quote no one.
    allow(role, ['s3:ListBucket'], [this.bucket.bucketArn]);
    allow(role, ['kms:Decrypt'], [this.key.keyArn]);
  }

  /** Lets a role add keys that match these patterns. */
  grantAdd(role: IRole, patterns: readonly string[]): void {
    allow(role, ['s3:PutObject'], this.arnsOf(patterns), WHY_WILDCARD);
    allow(role, ['kms:GenerateDataKey', 'kms:Decrypt'], [this.key.keyArn]);
  }

  private arnsOf(patterns: readonly string[]): string[] {
    return patterns.map((pattern) => this.bucket.arnForObjects(pattern));
  }
}
