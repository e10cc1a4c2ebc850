import {
  BatchExecuteStatementCommand,
  GetStatementResultCommand,
  RedshiftDataClient,
} from '@aws-sdk/client-redshift-data';
import { bareSql, type SourceOfType } from '../../core/config/facts-schema';
import type { Source } from '../../core/facts/truth/resolve';
import { regionOfArn } from './arn';
import { connectionOf } from './redshift-connection';
import { cellOf, finished } from './redshift-data';
import { SERVICE_CLIENT_OPTIONS } from './service-client';

/** Runs the user's query in a read-only transaction. A case's text reaches it only as parameters. */
export function redshiftSource(config: SourceOfType<'redshift'>, defaultRegion: string | undefined): Source {
  const { workgroup_arn, sql } = config;
  const region = regionOfArn(workgroup_arn ?? '') ?? config.region ?? defaultRegion;
  const client = new RedshiftDataClient({ ...SERVICE_CLIENT_OPTIONS, region });
  const names = [...new Set(bareSql(sql).match(/(?<=(?<!:):)[A-Za-z_]\w*/g))];

  return async (request, abortSignal) => {
    const missing = names.find((name) => !request[name]);
    if (missing) throw new Error(`its query uses :${missing}, which the fact does not give`);
    const command = new BatchExecuteStatementCommand({
      ...connectionOf(config),
      // By default the API opens a transaction of its own, which may write.
      ExecutionMode: 'AUTO_COMMIT',
      Sqls: ['BEGIN READ ONLY', sql, 'ROLLBACK'],
      Parameters: names.length > 0 ? names.map((name) => ({ name, value: request[name] })) : undefined,
    });
    const { Id } = await client.send(command, { abortSignal });
    await finished(client, Id, abortSignal);
    const { Records = [], NextToken } = await client.send(new GetStatementResultCommand({ Id: `${Id}:2` }), {
      abortSignal,
    });
    const [cell, ...others] = Records.flat();
    if (!cell) throw new Error('its query gave no row');
    if (others.length > 0 || NextToken) throw new Error('its query gave several values, and must give one');
    return cellOf(cell);
  };
}
