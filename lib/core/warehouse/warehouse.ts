/** A Redshift database. Every statement is ours; users' text reaches it only as data, through COPY. */
export interface Warehouse {
  readonly schema: string;
  /** The role that COPY reads the store with. */
  readonly copyRoleArn: string;
  query(sql: string): Promise<unknown[][]>;
  /** Runs the statements as one transaction, and resolves once it has committed. */
  transact(statements: readonly string[]): Promise<void>;
}

export function literal(text: string): string {
  return `'${text.replace(/['\\]/g, '$&$&')}'`;
}

export function tableName(schema: string, table: string): string {
  return `"${schema}".${table}`;
}
