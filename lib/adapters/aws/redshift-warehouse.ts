import { setTimeout as sleep } from 'node:timers/promises';
import {
  BatchExecuteStatementCommand,
  DescribeStatementCommand,
  ExecuteStatementCommand,
  type Field,
  paginateGetStatementResult,
  RedshiftDataClient,
} from '@aws-sdk/client-redshift-data';
import type { Warehouse } from '../../core/warehouse/warehouse';
import { SERVICE_CLIENT_OPTIONS } from './service-client';

/** One of `WorkgroupName` and `ClusterIdentifier` is set. Without a secret, the login is the caller's IAM role. */
export interface RedshiftConnection {
  readonly Database: string;
  readonly WorkgroupName?: string;
  readonly ClusterIdentifier?: string;
  readonly SecretArn?: string;
}

const FIRST_POLL_MS = 25;
const LONGEST_POLL_MS = 2000;

function cellOf(field: Field): unknown {
  return field.isNull ? null : (field.stringValue ?? field.longValue ?? field.doubleValue ?? field.booleanValue);
}

export class RedshiftWarehouse implements Warehouse {
  private readonly client = new RedshiftDataClient(SERVICE_CLIENT_OPTIONS);

  constructor(
    private readonly connection: RedshiftConnection,
    readonly schema: string,
    readonly copyRoleArn: string,
  ) {}

  async query(sql: string): Promise<unknown[][]> {
    const { Id } = await this.client.send(new ExecuteStatementCommand({ ...this.connection, Sql: sql }));
    await this.finished(Id);
    const rows: unknown[][] = [];
    for await (const page of paginateGetStatementResult({ client: this.client }, { Id })) {
      for (const record of page.Records ?? []) rows.push(record.map(cellOf));
    }
    return rows;
  }

  async transact(statements: readonly string[]): Promise<void> {
    const { Id } = await this.client.send(
      new BatchExecuteStatementCommand({ ...this.connection, Sqls: [...statements] }),
    );
    await this.finished(Id);
  }

  /** The API accepts a statement before it has run, so only its status tells whether it worked. */
  private async finished(Id: string | undefined): Promise<void> {
    for (let wait = FIRST_POLL_MS; ; wait = Math.min(wait * 2, LONGEST_POLL_MS)) {
      const { Status, Error: reason } = await this.client.send(new DescribeStatementCommand({ Id }));
      if (Status === 'FINISHED') return;
      if (Status === 'FAILED' || Status === 'ABORTED')
        throw new Error(`Redshift statement ${Id} ${Status}: ${reason ?? ''}`);
      await sleep(wait);
    }
  }
}
