import { Duration, RemovalPolicy } from 'aws-cdk-lib';
import type { ISecurityGroup, IVpc, SubnetSelection } from 'aws-cdk-lib/aws-ec2';
import { Role, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import { Architecture, Function as LambdaFunction, LoggingFormat, Runtime } from 'aws-cdk-lib/aws-lambda';
import { type ILogGroup, LogGroup, RetentionDays } from 'aws-cdk-lib/aws-logs';
import { Construct } from 'constructs';
import type { VariableName } from '../../lambdas/contracts';
import { acknowledge } from './acknowledge';
import { bundledCode } from './bundle';
import { allow } from './permissions';

export interface Network {
  readonly vpc: IVpc;
  /** @default the VPC's private subnets */
  readonly vpcSubnets?: SubnetSelection;
  /** @default a new group that allows all outbound traffic */
  readonly securityGroups?: ISecurityGroup[];
}

export interface HandlerFunctionProps {
  /** The file that exports `handler`. */
  readonly entry: string;
  readonly timeout: Duration;
  readonly logGroup: ILogGroup;
  readonly variables?: Partial<Record<VariableName, string>>;
  readonly addFiles?: (folder: string) => void;
  readonly network?: Network;
  /** @default a generated name */
  readonly functionName?: string;
}

const NETWORK_ACTIONS = [
  'ec2:CreateNetworkInterface',
  'ec2:DescribeNetworkInterfaces',
  'ec2:DescribeSubnets',
  'ec2:DeleteNetworkInterface',
  'ec2:AssignPrivateIpAddresses',
  'ec2:UnassignPrivateIpAddresses',
];

export function createLogGroup(scope: Construct): LogGroup {
  return new LogGroup(scope, 'Logs', { retention: RetentionDays.THREE_MONTHS, removalPolicy: RemovalPolicy.DESTROY });
}

/** A Lambda with a role of its own, which starts out able to write its logs and nothing else. */
export class HandlerFunction extends Construct {
  readonly role: Role;
  readonly function: LambdaFunction;

  constructor(scope: Construct, id: string, props: HandlerFunctionProps) {
    super(scope, id);
    this.role = new Role(this, 'Role', { assumedBy: new ServicePrincipal('lambda.amazonaws.com') });
    props.logGroup.grantWrite(this.role);
    if (props.network) allow(this.role, NETWORK_ACTIONS, ['*'], 'Lambda checks these actions against every resource.');

    // No reserved concurrency: on a new account, any at all fails the deploy.
    this.function = new LambdaFunction(this, 'Function', {
      functionName: props.functionName,
      runtime: Runtime.NODEJS_24_X,
      architecture: Architecture.ARM_64,
      handler: 'index.handler',
      code: bundledCode(this, props.entry, props.addFiles),
      memorySize: 1024,
      timeout: props.timeout,
      role: this.role,
      logGroup: props.logGroup,
      loggingFormat: LoggingFormat.JSON,
      environment: { ...props.variables },
      ...props.network,
    });
    acknowledge(this.function, 'L1', "Node 24 is the newest runtime that CloudFormation's linter accepts.");
  }
}

export const LONGEST_INVOCATION: Duration = Duration.minutes(15);
