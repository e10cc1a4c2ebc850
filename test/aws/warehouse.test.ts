import { RedshiftWarehouse } from '../../lib/adapters/aws/redshift-warehouse';
import { S3Store } from '../../lib/adapters/aws/s3-store';
import { loadWarehouse } from '../../lib/core/warehouse/load';
import { migrate } from '../../lib/core/warehouse/migrations';
import { TABLES } from '../../lib/core/warehouse/tables';
import { startCloud } from '../stand-ins/cloud';
import { jsonReply, serve } from '../stand-ins/http';
import { Redshift } from '../stand-ins/redshift';
import { S3 } from '../stand-ins/s3';
import { SecretsManager } from '../stand-ins/small-services';
import { synthesize } from '../support/assembly';
import { echoCases, Project } from '../support/project';

const AWKWARD = `'); DROP TABLE runs; -- \0 \ud800 ${'万'.repeat(30_000)}`;

let assembly;
let cloud;
let redshift;
let windows = 0;

const runWindow = () => cloud.start('agent-canary', new Date(Date.UTC(2026, 5, 1, 0, 30 * windows++)).toISOString());
const load = () => cloud.start('warehouse');
const count = async (table, schema = 'ninefold_prod') =>
  Number((await redshift.rows(`SELECT count(*) AS n FROM ${schema}.${table}`))[0].n);
const warehouseFor = (schema) =>
  new RedshiftWarehouse({ WorkgroupName: 'any', Database: 'any' }, schema, 'theirs-copy');

beforeAll(async () => {
  const agent = await serve(({ json }) =>
    jsonReply({
      output: json.prompt === 'say 0' ? AWKWARD : json.prompt,
      usage: { input_tokens: 10, output_tokens: 2 },
    }),
  );
  const project = Project.withSuite(
    { type: 'http', url: '${secretsmanager:url}' },
    echoCases(3),
    { evaluators: ['expected', 'marks.js'] },
    { aws: { warehouse: { type: 'serverless' } } },
  );
  project.write(
    'marks.js',
    'module.exports = ({ output }) => output.length < 9 || { status: "fail", findings: [{ class: "too_long", start: 0, end: 1 }] };',
  );
  assembly = await synthesize({ env: 'prod', config: project.path('ninefold.yaml') });
  const s3 = new S3();
  redshift = await Redshift.start(s3);
  cloud = await startCloud(assembly, {
    s3,
    'redshift-data': redshift,
    secretsmanager: new SecretsManager({ url: agent.target.url }),
  });
  redshift.copyMay = (role, action, resource) =>
    role === 'theirs-copy' || (cloud.may(role, action, resource) && cloud.may(role, 'kms:Decrypt', s3.keyArn));
}, 300_000);

afterEach(() => expect(cloud.aws.denied).toEqual([]));

describe('the synthesized loader', () => {
  it('creates the schema when there is nothing to load', async () => {
    expect(await load()).toEqual({ runs: 0, more: false });
    expect(await redshift.rows('SELECT * FROM ninefold_prod.schema_versions')).toEqual([{ version: 1 }]);
  });

  it('loads runs, windows, results, verdicts, findings and text', async () => {
    for (let n = 0; n < 3; n++) await runWindow();
    expect(await load()).toEqual({ runs: 3, more: false });
    expect(await redshift.rows('SELECT verdict, streak, paged FROM ninefold_prod.windows ORDER BY slot')).toEqual(
      [1, 2, 3].map((streak) => ({ verdict: 'breached', streak, paged: streak === 3 })),
    );
    expect(
      await redshift.rows(
        'SELECT DISTINCT case_id, status, input_tokens, cost_usd FROM ninefold_prod.results ORDER BY 1 LIMIT 2',
      ),
    ).toEqual([
      { case_id: 'c0', status: 'fail', input_tokens: '10', cost_usd: null },
      { case_id: 'c1', status: 'pass', input_tokens: '10', cost_usd: null },
    ]);
    expect([await count('verdicts'), await count('findings'), await count('transcripts')]).toEqual([18, 3, 9]);
    const [{ answer }] = await redshift.rows("SELECT answer FROM ninefold_prod.transcripts WHERE case_id = 'c0'");
    expect(answer).toMatch(/^'\); DROP TABLE runs; -- .*万万$/);
  });

  it('adds no row when it runs again, or twice at once', async () => {
    expect(await load()).toEqual({ runs: 0, more: false });
    await runWindow();
    await Promise.all([load(), load()]);
    expect([await count('runs'), await count('results')]).toEqual([4, 12]);
  });

  it('fails whole when a statement fails, and catches up afterwards', async () => {
    await runWindow();
    redshift.failing = /COPY \S+verdicts/;
    await expect(load()).rejects.toThrow(/FAILED/);
    expect(await count('runs')).toBe(4);
    redshift.failing = undefined;
    await runWindow();
    expect(await load()).toEqual({ runs: 2, more: false });
    expect(await count('results')).toBe(18);
  });

  it('refills an emptied warehouse over as many invocations as it takes', async () => {
    await redshift.rows('DROP SCHEMA ninefold_prod CASCADE');
    const invoked = cloud.functions.invocations.length;
    cloud.functions.timeoutOf = () => 600;
    await load();
    expect(cloud.functions.invocations.length - invoked).toBe(6);
    expect([await count('runs'), await count('results')]).toEqual([6, 18]);
  });
});

describe('as the library calls it', () => {
  beforeAll(() => {
    process.env.AWS_ACCESS_KEY_ID = 'theirs-admin';
  });

  it('deletes text past its retention, and keeps the scores', async () => {
    const request = {
      store: new S3Store(assembly.one('S3::Bucket').ref),
      warehouse: warehouseFor('aged'),
      stageUntil: new Date(8e15),
    };
    await loadWarehouse({ ...request, retentionDays: 90 });
    expect(await count('transcripts', 'aged')).toBe(18);
    await redshift.rows("UPDATE aged.transcripts SET started_at = started_at - INTERVAL 91 DAY WHERE case_id = 'c0'");
    await loadWarehouse({ ...request, retentionDays: 90 });
    expect([await count('transcripts', 'aged'), await count('results', 'aged')]).toEqual([12, 18]);
  });

  it('applies a later migration to an older schema, and refuses a newer one', async () => {
    const [first, ...rest] = TABLES;
    const later = [{ ...first, columns: { ...first.columns, extra: { type: 16, since: 2 } } }, ...rest];
    await migrate(warehouseFor('grown'));
    await migrate(warehouseFor('grown'), later);
    await migrate(warehouseFor('grown'), later);
    expect(await redshift.rows('SELECT extra FROM grown.runs')).toEqual([]);
    expect(await count('schema_versions', 'grown')).toBe(2);
    await expect(migrate(warehouseFor('grown'))).rejects.toThrow(/version 2.*Upgrade/);
  });
});
