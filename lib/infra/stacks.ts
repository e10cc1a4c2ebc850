import { Annotations, CfnOutput, Duration, Fn, Stack } from 'aws-cdk-lib';
import { SecurityGroup, Subnet, Vpc } from 'aws-cdk-lib/aws-ec2';
import type { Construct } from 'constructs';
import type { AwsConfig } from '../core/config/aws-schema';
import { InputError } from '../core/errors';
import { Alerts } from './alerts';
import type { Deployment } from './deployment';
import { SafetyGuardrail } from './guardrail';
import type { Network } from './handler-function';
import { RunArchive } from './run-archive';
import { SuiteMonitor } from './suite-monitor';
import { Warehouse } from './warehouse';

export interface Stacks {
  /** The archive and the alerts. */
  readonly foundation: Stack;
  /** Every suite, so that one which leaves the config is removed by the next deploy. */
  readonly suites: Stack;
  readonly guardrail?: Stack;
  readonly warehouse?: Stack;
  readonly monitors: Readonly<Record<string, SuiteMonitor>>;
}

// A suite takes 25 of a stack's 500 resources.
const MOST_SUITES = 19;

function networkOf(stack: Stack, config: AwsConfig['vpc']): Network | undefined {
  if (!config) return undefined;
  const subnets = config.subnet_ids.map((id) => Subnet.fromSubnetId(stack, id, id));
  for (const subnet of subnets) {
    Annotations.of(subnet).acknowledgeWarning('@aws-cdk/aws-ec2:noSubnetRouteTableId', 'No route is added.');
  }
  return {
    vpc: Vpc.fromVpcAttributes(stack, 'Vpc', { vpcId: config.id, availabilityZones: [Fn.select(0, Fn.getAzs())] }),
    vpcSubnets: { subnets },
    securityGroups: config.security_group_ids.map((id) =>
      SecurityGroup.fromSecurityGroupId(stack, id, id, { mutable: false }),
    ),
  };
}

function addOutputs(stack: Stack, outputs: Record<string, string>): void {
  for (const [name, value] of Object.entries(outputs)) new CfnOutput(stack, name, { value });
}

/** An empty stack in the deployment's account and Region. */
export function stackFor(scope: Construct, { name, config }: Deployment, part: string): Stack {
  const { account, region } = config.environment ?? {};
  return new Stack(scope, `${name}-${part}`, {
    env: { account, region },
    tags: { 'ninefold:deployment': name },
    // Indented, a full stack would pass a template's 1 MB.
    suppressTemplateIndentation: true,
  });
}

/** Builds everything that one environment's config describes. */
export function createStacks(scope: Construct, deployment: Deployment): Stacks {
  const { aws } = deployment.config;
  if (deployment.suites.length === 0)
    throw new InputError('No suite has its canary or its daily run enabled. Enable one.');
  if (deployment.suites.length > MOST_SUITES) {
    const fix = 'Split the config under two names, or put SuiteMonitor constructs in stacks of your own.';
    throw new InputError(`One stack holds at most ${MOST_SUITES} suites. ${fix}`);
  }

  const foundation = stackFor(scope, deployment, 'foundation');
  const archive = new RunArchive(foundation, 'Archive', {
    transcriptRetention: Duration.days(aws.transcript_retention_days),
  });
  const alerts = new Alerts(foundation, 'Alerts', { ...aws.alerts, variablesSecret: aws.variables_secret });
  addOutputs(foundation, {
    Bucket: archive.bucket.bucketName,
    PagerTopic: alerts.pager.topicArn,
    TicketTopic: alerts.tickets.topicArn,
  });
  const shared = { deployment, archive, alerts };

  const suites = stackFor(scope, deployment, 'suites');
  const network = networkOf(suites, aws.vpc);
  const monitors: Record<string, SuiteMonitor> = {};
  for (const { name } of deployment.suites.map(({ suite }) => suite)) {
    const monitor = new SuiteMonitor(suites, `Suite-${name}`, { ...shared, suite: name, network });
    new CfnOutput(monitor, 'CallerRole', { value: monitor.role.roleArn, description: `The role that calls ${name}.` });
    monitors[name] = monitor;
  }

  const guardrail = aws.guardrail.enabled ? stackFor(scope, deployment, 'guardrail') : undefined;
  if (guardrail) {
    const { guardrailId, version } = new SafetyGuardrail(guardrail, 'Safety', {
      name: deployment.name,
      strengths: aws.guardrail,
    });
    addOutputs(guardrail, { GuardrailId: guardrailId, GuardrailVersion: version });
  }

  const warehouse = aws.warehouse.type === 'none' ? undefined : stackFor(scope, deployment, 'warehouse');
  if (warehouse) {
    const { schema } = new Warehouse(warehouse, 'Warehouse', { ...shared, network: networkOf(warehouse, aws.vpc) });
    addOutputs(warehouse, { Schema: schema });
  }
  return { foundation, suites, guardrail, warehouse, monitors };
}
