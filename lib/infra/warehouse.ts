import { Stack } from 'aws-cdk-lib';
import { type IRole, Role } from 'aws-cdk-lib/aws-iam';
import { ScheduleExpression } from 'aws-cdk-lib/aws-scheduler';
import type { StateMachine } from 'aws-cdk-lib/aws-stepfunctions';
import { Construct } from 'constructs';
import { warehouseLoadWorkflow } from '../../statemachines/warehouse-load';
import type { WarehouseConfig } from '../core/config/aws-schema';
import { InputError } from '../core/errors';
import { PREFIX } from '../core/store/keys';
import type { Alerts } from './alerts';
import type { Deployment } from './deployment';
import { createLogGroup, HandlerFunction, LONGEST_INVOCATION, type Network } from './handler-function';
import { allowStatements, existingDatabase, type RedshiftDatabase } from './redshift-access';
import type { RunArchive } from './run-archive';
import { ScheduledWorkflows } from './scheduled-workflows';
import { DATABASE, ServerlessWorkgroup } from './serverless-workgroup';

export interface WarehouseProps {
  /** Its `aws.warehouse` says which warehouse to load, or to create. */
  readonly deployment: Deployment;
  readonly archive: RunArchive;
  readonly alerts: Alerts;
  /** @default the loader runs outside any VPC */
  readonly network?: Network;
}

interface Database extends RedshiftDatabase {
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
    allowStatements(
      loader.role,
      ['redshift-data:ExecuteStatement', 'redshift-data:BatchExecuteStatement'],
      database,
      secret_key_arns,
    );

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
    // The policy's name must be unique on the role, which other environments may use too.
    const copyRole = Role.fromRoleArn(this, 'CopyRole', config.copy_role_arn, {
      defaultPolicyName: `${stack.stackName}-copy`,
    });
    return { ...existingDatabase(stack, config), copyRole, schema: config.schema };
  }
}
