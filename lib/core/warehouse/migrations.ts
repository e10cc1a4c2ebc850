import { type ColumnType, TABLES, type Table } from './tables';
import { literal, tableName, type Warehouse } from './warehouse';

const VERSIONS_TABLE = 'schema_versions';

function sqlType(type: ColumnType): string {
  return typeof type === 'number' ? `VARCHAR(${type})` : type;
}

// No keys are declared: Redshift does not enforce them, yet its planner trusts them.
function statementsFor(version: number, schema: string, table: Table<never>): string[] {
  const name = tableName(schema, table.name);
  const added = Object.entries(table.columns)
    .filter(([, column]) => (column.since ?? table.since) === version)
    .map(([column, { type }]) => `${column} ${sqlType(type)}`);
  if (table.since === version) return [`CREATE TABLE ${name} (${added.join(', ')})`];
  return added.map((column) => `ALTER TABLE ${name} ADD COLUMN ${column}`);
}

/** Brings the schema up to date, one version to a transaction. */
export async function migrate(warehouse: Warehouse, tables: readonly Table<never>[] = TABLES): Promise<void> {
  const { schema } = warehouse;
  const versions = tableName(schema, VERSIONS_TABLE);
  // Asking first lets a login that owns only its schema work without the right to create one.
  const schemas = await warehouse.query(`SELECT nspname FROM pg_namespace WHERE nspname = ${literal(schema)}`);
  await warehouse.transact([
    ...(schemas.length === 0 ? [`CREATE SCHEMA IF NOT EXISTS "${schema}"`] : []),
    `CREATE TABLE IF NOT EXISTS ${versions} (version INTEGER NOT NULL)`,
  ]);

  const current = Number((await warehouse.query(`SELECT MAX(version) FROM ${versions}`))[0]?.[0] ?? 0);
  const latest = Math.max(
    ...tables.flatMap((table) => Object.values(table.columns).map(({ since }) => since ?? table.since)),
  );
  if (current > latest) {
    throw new Error(`The schema ${schema} has version ${current}, and this release knows ${latest}. Upgrade Ninefold.`);
  }
  for (let version = current + 1; version <= latest; version++) {
    await warehouse.transact([
      ...tables.flatMap((table) => statementsFor(version, schema, table)),
      `INSERT INTO ${versions} VALUES (${version})`,
    ]);
  }
}
