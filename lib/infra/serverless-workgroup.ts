import { CfnCondition, Fn, Stack, Token } from 'aws-cdk-lib';
import { CfnSecurityGroup, CfnSubnet, CfnVPC } from 'aws-cdk-lib/aws-ec2';
import { CompositePrincipal, Role, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import { CfnNamespace, CfnWorkgroup } from 'aws-cdk-lib/aws-redshiftserverless';
import { Secret } from 'aws-cdk-lib/aws-secretsmanager';
import { Construct } from 'constructs';
import { InputError } from '../core/errors';
import { acknowledge } from './acknowledge';

export interface ServerlessWorkgroupProps {
  readonly name: string;
  readonly maxCapacity?: number;
  readonly availabilityZoneIds?: readonly string[];
}

export const DATABASE = 'ninefold';
const ADMIN = 'ninefold_admin';

const FOUR_RPU_REGIONS = [
  'us-east-1',
  'us-east-2',
  'us-west-1',
  'us-west-2',
  'ap-south-1',
  'ap-southeast-1',
  'ap-southeast-2',
  'ap-northeast-1',
  'eu-west-1',
  'eu-north-1',
];

/** Redshift Serverless at the Region's smallest capacity, in a VPC of its own that has no way in or out. */
export class ServerlessWorkgroup extends Construct {
  readonly workgroup: CfnWorkgroup;
  readonly login: Secret;
  readonly copyRole: Role;

  constructor(scope: Construct, id: string, props: ServerlessWorkgroupProps) {
    super(scope, id);
    // The default is 128 RPU.
    const baseCapacity = this.smallestCapacity();
    const maxCapacity = props.maxCapacity ?? baseCapacity;
    if (!Token.isUnresolved(baseCapacity) && maxCapacity < baseCapacity) {
      throw new InputError(
        `aws.warehouse.max_capacity is below the ${baseCapacity} RPU that this Region starts at. Raise it.`,
      );
    }

    // Our own secret, because the ARN of one that Redshift manages is not a CloudFormation attribute.
    this.login = new Secret(this, 'Login', {
      generateSecretString: {
        secretStringTemplate: JSON.stringify({ username: ADMIN }),
        generateStringKey: 'password',
        passwordLength: 40,
        excludePunctuation: true,
        requireEachIncludedType: true,
      },
    });
    acknowledge(
      this.login,
      'SMG4',
      'The login works only through the Data API, which IAM guards: the VPC has no way in.',
    );

    const principals = ['redshift.amazonaws.com', 'redshift-serverless.amazonaws.com'].map(
      (name) => new ServicePrincipal(name),
    );
    this.copyRole = new Role(this, 'CopyRole', { assumedBy: new CompositePrincipal(...principals) });

    const namespace = new CfnNamespace(this, 'Namespace', {
      namespaceName: props.name,
      dbName: DATABASE,
      adminUsername: ADMIN,
      adminUserPassword: this.login.secretValueFromJson('password').unsafeUnwrap(),
      iamRoles: [this.copyRole.roleArn],
    });
    this.workgroup = new CfnWorkgroup(this, 'Workgroup', {
      workgroupName: props.name,
      namespaceName: namespace.ref,
      baseCapacity,
      maxCapacity,
      pricePerformanceTarget: { status: 'DISABLED' },
      publiclyAccessible: false,
      ...this.createNetwork(props.availabilityZoneIds),
    });
  }

  private smallestCapacity(): number {
    const { region } = Stack.of(this);
    if (!Token.isUnresolved(region)) return FOUR_RPU_REGIONS.includes(region) ? 4 : 8;
    const expression = Fn.conditionOr(...FOUR_RPU_REGIONS.map((name) => Fn.conditionEquals(region, name)));
    return Token.asNumber(Fn.conditionIf(new CfnCondition(this, 'HasFourRpu', { expression }).logicalId, 4, 8));
  }

  // Plain resources, because the Vpc construct looks up zones, and synthesis must need no credentials.
  private createNetwork(zoneIds?: readonly string[]): { subnetIds: string[]; securityGroupIds: string[] } {
    const vpc = new CfnVPC(this, 'Vpc', { cidrBlock: '10.0.0.0/20', enableDnsHostnames: true, enableDnsSupport: true });
    acknowledge(vpc, 'VPC7', 'The VPC has no gateway, and holds only the workgroup.');
    const zones =
      zoneIds?.map((availabilityZoneId) => ({ availabilityZoneId })) ??
      [0, 1].map((index) => ({ availabilityZone: Fn.select(index, Fn.getAzs()) }));
    const subnets = zones.map(
      (zone, index) =>
        new CfnSubnet(this, `Subnet${index}`, { vpcId: vpc.ref, cidrBlock: `10.0.${index}.0/24`, ...zone }),
    );
    const group = new CfnSecurityGroup(this, 'SecurityGroup', { vpcId: vpc.ref, groupDescription: 'Admits nothing' });
    return { subnetIds: subnets.map((subnet) => subnet.ref), securityGroupIds: [group.attrGroupId] };
  }
}
