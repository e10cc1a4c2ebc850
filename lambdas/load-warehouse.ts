import { RedshiftWarehouse } from '../lib/adapters/aws/redshift-warehouse';
import { loadWarehouse } from '../lib/core/warehouse/load';
import { endOfInvocation, type LambdaContext, logger, store, variable } from './runtime';

// Left for COPY, which starts only once staging has ended.
const MARGIN_SECONDS = 600;

const connection = JSON.parse(variable('NINEFOLD_REDSHIFT'));
const warehouse = new RedshiftWarehouse(connection, variable('NINEFOLD_SCHEMA'), variable('NINEFOLD_COPY_ROLE'));
const retentionDays = Number(variable('NINEFOLD_RETENTION_DAYS'));

export async function handler(_event: unknown, context: LambdaContext): Promise<{ runs: number; more: boolean }> {
  const stageUntil = endOfInvocation(context, MARGIN_SECONDS);
  const loaded = await loadWarehouse({ store, warehouse, retentionDays, stageUntil });
  logger.info('Loaded', loaded);
  return loaded;
}
