import {
  BatchExecuteStatementCommand,
  ExecuteStatementCommand,
  paginateGetStatementResult,
  RedshiftDataClient,
} from '@aws-sdk/client-redshift-data';
import type { Warehouse } from '../../core/warehouse/warehouse';
import type { RedshiftConnection } from './redshift-connection';
import { cellOf, finished } from './redshift-data';
import { SERVICE_CLIENT_OPTIONS } from './service-client';

export class RedshiftWarehouse implements Warehouse {
  private readonly client = new RedshiftDataClient(SERVICE_CLIENT_OPTIONS);

  constructor(
    private readonly connection: RedshiftConnection,
    readonly schema: string,
    readonly copyRoleArn: string,
  ) {}

  async query(sql: string): Promise<unknown[][]> {
    const { Id } = await this.client.send(new ExecuteStatementCommand({ ...this.connection, Sql: sql }));
    await finished(this.client, Id);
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
    await finished(this.client, Id);
  }
}
