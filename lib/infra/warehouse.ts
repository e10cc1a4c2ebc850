import { ArnFormat, Stack } from 'aws-cdk-lib';
import { type IRole, Role } from 'aws-cdk-lib/aws-iam';
import { ScheduleExpression } from 'aws-cdk-lib/aws-scheduler';
import type { StateMachine } from 'aws-cdk-lib/aws-stepfunctions';
import { Construct } from 'constructs';
import { warehouseLoadWorkflow } from '../../statemachines/warehouse-load';
import type { RedshiftConnection } from '../adapters/aws/redshift-warehouse';
import type { WarehouseConfig } from '../core/config/aws-schema';
import { InputError } from '../core/errors';
import { PREFIX } from '../core/store/keys';
import type { Alerts } from './alerts';
import type { Deployment } from './deployment';
import { createLogGroup, HandlerFunction, LONGEST_INVOCATION, type Network } from './handler-function';
import { allow } from './permissions';
import type { RunArchive } from './run-archive';
import { ScheduledWorkflows } from './scheduled-workflows';
import { DATABASE, ServerlessWorkgroup } from './serverless-workgroup';
import { allowSecrets } from './target-access';

export interface WarehouseProps {
  /** Its `aws.warehouse` says which warehouse to load, or to create. */
  readonly deployment: Deployment;
  readonly archive: RunArchive;
  readonly alerts: Alerts;
  /** @default the loader runs outside any VPC */
  readonly network?: Network;
}

interface Database {
  readonly connection: RedshiftConnection;
  readonly arn: string;
  readonly copyRole: IRole;
  readonly schema?: string;
}

// After the default daily run has had time to end.
const LOAD_HOUR = 8;

/** A copy of the archive in Redshift, and the loader that keeps it current. No page depends on it. */
export class Warehouse extends Construct {
  readonly schema: string;
  readonly machine: StateMachine;

  constructor(scope: Construct, id: string, { deployment, archive, alerts, network }: WarehouseProps) {
    super(scope, id);
    const { warehouse: config, secret_key_arns } = deployment.config.aws;
    if (config.type === 'none')
      throw new InputError('aws.warehouse.type is "none". Set it, or leave the Warehouse out.');
    const database = config.type === 'serverless' ? this.create(deployment.name, config) : this.existing(config);
    this.schema = database.schema ?? deployment.name.replaceAll('-', '_');
    archive.grantRead(database.copyRole, [`${PREFIX.staging}*`]);

    const loader = new HandlerFunction(this, 'Loader', {
      entry: require.resolve('../../lambdas/load-warehouse'),
      timeout: LONGEST_INVOCATION,
      logGroup: createLogGroup(this),
      network,
      variables: {
        NINEFOLD_BUCKET: archive.bucket.bucketName,
        NINEFOLD_RETENTION_DAYS: String(archive.transcriptRetention.toDays()),
        NINEFOLD_REDSHIFT: Stack.of(this).toJsonString(database.connection),
        NINEFOLD_SCHEMA: this.schema,
        NINEFOLD_COPY_ROLE: database.copyRole.roleArn,
      },
    });
    archive.grantRead(
      loader.role,
      [PREFIX.runs, PREFIX.verdicts, PREFIX.transcripts].map((prefix) => `${prefix}*`),
    );
    archive.grantAdd(loader.role, [`${PREFIX.staging}*`]);
    this.allowStatements(loader.role, database, secret_key_arns);

    const every = config.load_every_hours;
    const hour = every === 24 ? String(LOAD_HOUR) : `${LOAD_HOUR % every}/${every}`;
    const workflows = new ScheduledWorkflows(this, 'Workflows', {
      name: deployment.name,
      alerts,
      handlers: [loader.function],
    });
    this.machine = workflows.add('warehouse', ScheduleExpression.cron({ minute: '20', hour }), (machine) =>
      warehouseLoadWorkflow(machine, loader.function),
    );
  }

  private create(name: string, config: Extract<WarehouseConfig, { type: 'serverless' }>): Database {
    const { workgroup, login, copyRole } = new ServerlessWorkgroup(this, 'Redshift', {
      name,
      maxCapacity: config.max_capacity,
      availabilityZoneIds: config.availability_zone_ids,
    });
    const connection = { WorkgroupName: name, Database: DATABASE, SecretArn: login.secretArn };
    return { connection, arn: workgroup.attrWorkgroupWorkgroupArn, copyRole };
  }

  private existing(config: Extract<WarehouseConfig, { type: 'workgroup' | 'cluster' }>): Database {
    const stack = Stack.of(this);
    const login = { Database: config.database, SecretArn: config.secret_arn };
    // The policy's name must be unique on the role, which other environments may use too.
    const copyRole = Role.fromRoleArn(this, 'CopyRole', config.copy_role_arn, {
      defaultPolicyName: `${stack.stackName}-copy`,
    });
    const shared = { copyRole, schema: config.schema };
    if (config.type === 'cluster') {
      const arn = stack.formatArn({
        service: 'redshift',
        resource: 'cluster',
        resourceName: config.cluster,
        arnFormat: ArnFormat.COLON_RESOURCE_NAME,
      });
      return { ...shared, arn, connection: { ...login, ClusterIdentifier: config.cluster } };
    }
    // A workgroup's ARN holds its id and not its name, so the config gives the ARN, which the Data API takes too.
    return { ...shared, arn: config.workgroup_arn, connection: { ...login, WorkgroupName: config.workgroup_arn } };
  }

  private allowStatements(role: IRole, { connection, arn }: Database, secretKeyArns: readonly string[]): void {
    allow(role, ['redshift-data:ExecuteStatement', 'redshift-data:BatchExecuteStatement'], [arn]);
    const why = 'Statements have no ARN, and the Data API shows a role only its own.';
    allow(role, ['redshift-data:DescribeStatement', 'redshift-data:GetStatementResult'], ['*'], why);
    if (connection.SecretArn) {
      allowSecrets(role, [connection.SecretArn], secretKeyArns);
    } else if (connection.ClusterIdentifier) {
      const resourceName = `${connection.ClusterIdentifier}/${connection.Database}`;
      const database = Stack.of(this).formatArn({
        service: 'redshift',
        resource: 'dbname',
        resourceName,
        arnFormat: ArnFormat.COLON_RESOURCE_NAME,
      });
      allow(role, ['redshift:GetClusterCredentialsWithIAM'], [database]);
    } else {
      allow(role, ['redshift-serverless:GetCredentials'], [arn]);
    }
  }
}
