import { Annotations, ArnFormat, Duration, RemovalPolicy, SecretValue, Stack } from 'aws-cdk-lib';
import { type Alarm, ComparisonOperator, TreatMissingData } from 'aws-cdk-lib/aws-cloudwatch';
import { OpsItemCategory, OpsItemSeverity, SnsAction, SsmAction } from 'aws-cdk-lib/aws-cloudwatch-actions';
import { PolicyStatement, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import { Key } from 'aws-cdk-lib/aws-kms';
import { Subscription, SubscriptionProtocol, Topic } from 'aws-cdk-lib/aws-sns';
import { Queue, QueueEncryption } from 'aws-cdk-lib/aws-sqs';
import { Construct } from 'constructs';
import { type Reference, replaceReferences } from '../core/config/references';
import { InputError } from '../core/errors';
import { shortHash } from '../core/values';
import { acknowledge } from './acknowledge';

export interface Subscribers {
  readonly email?: readonly string[];
  /** Addresses, which may hold `${secretsmanager:NAME}`. CloudFormation resolves it, so no template holds the value. */
  readonly https?: readonly string[];
}

export interface AlertsProps {
  readonly pager?: Subscribers;
  readonly tickets?: Subscribers;
  /** The JSON secret whose keys stand in for `${NAME}` in addresses. */
  readonly variablesSecret?: string;
}

const CLOUDWATCH = new ServicePrincipal('cloudwatch.amazonaws.com');

function dynamicReference(reference: Reference, variablesSecret: string | undefined): string {
  const [id, jsonField] =
    reference.kind === 'secret' ? [reference.id, reference.key] : [variablesSecret, reference.name];
  if (id !== undefined) return SecretValue.secretsManager(id, { jsonField }).unsafeUnwrap();
  const fix = 'Set aws.variables_secret, or write ${secretsmanager:NAME}.';
  throw new InputError(`In aws.alerts, \${${jsonField}} may be a credential, so its value is not deployed. ${fix}`);
}

/** Where alarms go: a pager topic, a ticket topic with OpsItems, and a queue for schedules that failed to start. */
export class Alerts extends Construct {
  readonly pager: Topic;
  readonly tickets: Topic;
  readonly deadLetters: Queue;
  private readonly key: Key;

  constructor(scope: Construct, id: string, props: AlertsProps = {}) {
    super(scope, id);
    // CloudWatch cannot publish through the AWS-managed key, and says so only in the alarm's history.
    this.key = new Key(this, 'Key', { enableKeyRotation: true, removalPolicy: RemovalPolicy.DESTROY });
    this.key.addToResourcePolicy(
      new PolicyStatement({
        principals: [CLOUDWATCH],
        actions: ['kms:GenerateDataKey*', 'kms:Decrypt'],
        resources: ['*'],
      }),
    );
    this.pager = this.createTopic('Pager', props.pager, props.variablesSecret);
    this.tickets = this.createTopic('Tickets', props.tickets, props.variablesSecret);
    if (!props.pager?.email?.length && !props.pager?.https?.length) {
      Annotations.of(this).addInfo('No one is subscribed to the pager. Add an address under aws.alerts.pager.');
    }

    this.deadLetters = new Queue(this, 'DeadLetters', {
      encryption: QueueEncryption.SQS_MANAGED,
      enforceSSL: true,
      retentionPeriod: Duration.days(14),
    });
    acknowledge(this.deadLetters, 'SQS3', 'This is the dead-letter queue.');
    const undelivered = this.deadLetters.metricApproximateNumberOfMessagesVisible().createAlarm(this, 'Undelivered', {
      alarmDescription:
        'A schedule could not start its state machine. Read the dead-letter queue, fix the cause, and purge it.',
      threshold: 1,
      evaluationPeriods: 1,
      comparisonOperator: ComparisonOperator.GREATER_THAN_OR_EQUAL_TO_THRESHOLD,
      treatMissingData: TreatMissingData.NOT_BREACHING,
    });
    this.openTicketOn(undelivered);
  }

  /** Pages when the alarm fires, and tells the pager when it clears. */
  pageOn(alarm: Alarm): void {
    alarm.addAlarmAction(new SnsAction(this.pager));
    alarm.addOkAction(new SnsAction(this.pager));
  }

  openTicketOn(alarm: Alarm): void {
    alarm.addAlarmAction(
      new SnsAction(this.tickets),
      new SsmAction(OpsItemSeverity.MEDIUM, OpsItemCategory.AVAILABILITY),
    );
  }

  private createTopic(id: string, { email = [], https = [] }: Subscribers = {}, variablesSecret?: string): Topic {
    const stack = Stack.of(this);
    const topic = new Topic(this, id, { masterKey: this.key, enforceSSL: true });
    // enforceSSL replaces the default policy with one that only denies.
    const alarms = stack.formatArn({
      service: 'cloudwatch',
      resource: 'alarm',
      resourceName: '*',
      arnFormat: ArnFormat.COLON_RESOURCE_NAME,
    });
    topic.addToResourcePolicy(
      new PolicyStatement({
        principals: [CLOUDWATCH],
        actions: ['sns:Publish'],
        resources: [topic.topicArn],
        conditions: { StringEquals: { 'aws:SourceAccount': stack.account }, ArnLike: { 'aws:SourceArn': alarms } },
      }),
    );
    const subscribe = (protocol: SubscriptionProtocol, written: string, endpoint: string): Subscription =>
      new Subscription(this, `${id}-${shortHash(written)}`, { topic, protocol, endpoint });
    for (const address of new Set(email)) subscribe(SubscriptionProtocol.EMAIL, address, address);
    for (const url of new Set(https)) {
      subscribe(
        SubscriptionProtocol.HTTPS,
        url,
        replaceReferences(url, (found) => dynamicReference(found, variablesSecret)),
      );
    }
    return topic;
  }
}
