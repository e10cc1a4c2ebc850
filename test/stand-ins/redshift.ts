import { randomUUID } from 'node:crypto';
import { DuckDBInstance } from '@duckdb/node-api';
import { ACCOUNT, ServiceError } from './aws';
import { jsonReply } from './http';

const NOT_IN_REDSHIFT =
  /ON CONFLICT|RETURNING|CREATE INDEX|SERIAL|STRING_AGG|ARRAY_AGG|DISTINCT ON|generate_series|TRUNCATE\b|\bTEXT\b/i;
const RESERVED = /[(,] ?(delta|tag|timestamp|system|user|raw|offset|language|identity|role) [A-Z]/;
const COPY =
  /^COPY (\S+) FROM 's3:\/\/([^/]+)\/(\S+)' IAM_ROLE '(\S+)' FORMAT AS JSON 'auto' TIMEFORMAT 'auto' MANIFEST$/;
const ROWS_PER_PAGE = 2;

function fieldOf(value) {
  if (value === null) return { isNull: true };
  // Decimals and dates come as text.
  return ['string', 'object'].includes(typeof value) ? { stringValue: String(value) } : { longValue: Number(value) };
}

/** The Redshift Data API over DuckDB: asynchronous statements, transactions, paging, COPY and its byte limits. */
export class Redshift {
  statements = new Map();
  widths = new Map();
  queue = Promise.resolve();
  /** A statement that matches fails, once it has been accepted. */
  failing;
  /** Whether the role that COPY names may do this. */
  copyMay = () => true;

  static async start(s3) {
    return Object.assign(new Redshift(), { s3, database: await (await DuckDBInstance.create()).connect() });
  }

  async rows(sql) {
    return (await this.database.runAndReadAll(sql)).getRowObjectsJson();
  }

  handle({ operation, json, principal, region, needs }) {
    if (operation.endsWith('ExecuteStatement')) {
      const sqls = json.Sqls ?? [json.Sql];
      const workgroup = json.WorkgroupName.startsWith('arn:')
        ? json.WorkgroupName
        : `arn:aws:redshift-serverless:${region}:${ACCOUNT}:workgroup/id-of-${json.WorkgroupName}`;
      needs(`redshift-data:${operation}`, workgroup);
      needs(
        ...(json.SecretArn
          ? ['secretsmanager:GetSecretValue', json.SecretArn]
          : ['redshift-serverless:GetCredentials', workgroup]),
      );
      if (!json.Database || sqls.length > 40 || sqls.some((sql) => Buffer.byteLength(sql) > 200_000)) {
        throw new ServiceError('ValidationException', 'over a limit');
      }
      const isUnusable = ({ name, value }) => !value || !sqls.some((sql) => sql.includes(`:${name}`));
      if (json.Parameters?.length === 0 || json.Parameters?.some(isUnusable))
        throw new ServiceError('ValidationException', 'a parameter is empty or unused');
      const statement = {
        isBatch: Boolean(json.Sqls),
        results: [],
        Id: randomUUID(),
        principal,
        Status: 'STARTED',
        polls: 0,
      };
      this.statements.set(statement.Id, statement);
      this.queue = this.queue.then(() => this.transact(statement, sqls, json));
      return jsonReply({ Id: statement.Id });
    }
    needs(`redshift-data:${operation}`, '*');
    const [id, position] = json.Id.split(':');
    const statement = this.statements.get(id);
    if (statement?.principal !== principal) throw new ServiceError('ResourceNotFoundException', 'no such statement');
    const Status = statement.polls++ === 0 ? 'SUBMITTED' : statement.Status;
    if (operation === 'DescribeStatement') return jsonReply({ Id: json.Id, Status, Error: statement.Error });
    if (Status !== 'FINISHED') throw new ServiceError('ResourceNotFoundException', 'no result yet');
    if (statement.isBatch && !position)
      throw new ServiceError('ValidationException', 'name one statement of the batch');
    const rows = statement.results[(position ?? 1) - 1];
    const from = Number(json.NextToken ?? 0);
    const Records = rows.slice(from, from + ROWS_PER_PAGE).map((row) => row.map(fieldOf));
    return jsonReply({
      Records,
      NextToken: from + ROWS_PER_PAGE < rows.length ? String(from + ROWS_PER_PAGE) : '',
    });
  }

  async transact(statement, sqls, { ExecutionMode, Parameters = [] }) {
    const isOneTransaction = ExecutionMode !== 'AUTO_COMMIT';
    if (isOneTransaction) await this.database.run('BEGIN');
    try {
      for (const sql of sqls) statement.results.push(await this.execute(sql, Parameters));
      if (isOneTransaction) await this.database.run('COMMIT');
      statement.Status = 'FINISHED';
    } catch (error) {
      await this.database.run('ROLLBACK').catch(() => {});
      Object.assign(statement, { Status: 'FAILED', Error: error.message });
    }
  }

  async execute(sql, parameters) {
    if (NOT_IN_REDSHIFT.test(sql) || RESERVED.test(sql) || this.failing?.test(sql))
      throw new Error(`ERROR: cannot run ${sql}`);
    if (sql.startsWith('COPY')) return this.copy(...COPY.exec(sql).slice(1));
    const table = /^(?:CREATE|ALTER) TABLE (\S+)/.exec(sql)?.[1];
    for (const [, column, bytes] of sql.matchAll(/(\w+) VARCHAR\((\d+)\)/g)) {
      if (bytes > 65_535) throw new Error('ERROR: VARCHAR is too long');
      this.widths.set(`${table} ${column}`, Number(bytes));
    }
    // Statements run one at a time here, so a lock only has to name real tables.
    const runnable = sql.startsWith('LOCK ') ? `SELECT 1 FROM ${sql.slice(5)} LIMIT 0` : sql;
    const used = parameters.filter(({ name }) => sql.includes(`:${name}`));
    const bound = used.reduce((text, { name }) => text.replaceAll(`:${name}`, `$${name}`), runnable);
    const values = Object.fromEntries(used.map(({ name, value }) => [name, value]));
    return (await this.database.runAndReadAll(bound, used.length > 0 ? values : undefined)).getRows();
  }

  async copy(table, bucket, manifestKey, role) {
    const read = (key) => {
      if (!this.copyMay(role, 's3:GetObject', `arn:aws:s3:::${bucket}/${key}`))
        throw new Error(`ERROR: S3 refused ${key}`);
      if (!this.s3.objects.has(key)) throw new Error(`ERROR: ${key} is missing`);
      return String(this.s3.objects.get(key));
    };
    const { entries } = JSON.parse(read(manifestKey));
    if (entries.length === 0 || !entries.every((entry) => entry.mandatory))
      throw new Error('ERROR: the manifest is weak');
    const columns = (await this.rows(`DESCRIBE ${table}`)).map((column) => column.column_name);
    for (const { url } of entries) {
      for (const line of read(url.slice(`s3://${bucket}/`.length))
        .trim()
        .split('\n')) {
        const row = JSON.parse(line);
        const misfit = columns.find(
          (name) =>
            typeof row[name] === 'string' &&
            (Buffer.byteLength(row[name]) > this.widths.get(`${table} ${name}`) ||
              !row[name].isWellFormed() ||
              row[name].includes('\0')),
        );
        if (misfit) throw new Error(`ERROR: Load into ${table} failed on ${misfit}`);
        const values = columns.map((name) => (row[name] == null ? null : String(row[name])));
        await this.database.run(`INSERT INTO ${table} VALUES (${columns.map(() => '?')})`, values);
      }
    }
    return [];
  }
}
