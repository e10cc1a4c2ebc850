import { canary } from '../../lib';
import { datePeriod } from '../../lib/core/facts/truth/calendar';
import { startAws } from '../stand-ins/aws';
import { startCloud } from '../stand-ins/cloud';
import { Redshift } from '../stand-ins/redshift';
import { Lambda } from '../stand-ins/small-services';
import { synthesize } from '../support/assembly';
import { Project } from '../support/project';

const WORKGROUP = 'arn:aws:redshift-serverless:eu-west-1:123456789012:workgroup/abc';
const FACT = { amount: { source: 'books' }, entity: "O'Hara Foods", metric: 'revenue', period: 'Q3 2026' };

/** A suite whose agent repeats the question. */
function projectWith(source, fact = FACT, input = 'It was $410.08.', moreSources = {}) {
  const suite = { evaluators: ['facts'], facts: { sources: { books: source, ...moreSources } } };
  const project = Project.withSuite(
    { type: 'module', module: 'agent.js' },
    [{ input, expected: { facts: fact } }],
    suite,
  );
  return project.write('agent.js', 'module.exports = (input) => input;');
}
const withModule = (code, ...rest) =>
  projectWith({ type: 'module', module: 'books.js', options: { at: 410.08 } }, ...rest).write('books.js', code);

describe('a period', () => {
  const now = new Date('2027-01-06T10:00:00Z');
  it.each([
    ['Q3 2026', 1, '2026-07-01', '2026-09-30'],
    ['2024-02', 1, '2024-02-01', '2024-02-29'],
    ['H2 2026', 1, '2026-07-01', '2026-12-31'],
    ['FY2027', 4, '2026-04-01', '2027-03-31'],
    ['Q4 FY2026', 10, '2026-07-01', '2026-09-30'],
    ['yesterday', 1, '2027-01-05', '2027-01-05'],
    ['last week', 1, '2026-12-28', '2027-01-03'],
    ['Last Month', 4, '2026-12-01', '2026-12-31'],
    ['last_quarter', 2, '2026-10-01', '2026-12-31'],
    ['last fiscal quarter', 2, '2026-08-01', '2026-10-31'],
    ['this fiscal year', 7, '2026-07-01', '2027-06-30'],
    ['last year', 1, '2026-01-01', '2026-12-31'],
    ['YTD', 1, '2027-01-01', '2027-01-06'],
    ['fiscal year to date', 4, '2026-04-01', '2027-01-06'],
    ['last 7 days', 1, '2026-12-30', '2027-01-05'],
  ])('%j, with a fiscal year from month %i, is %s to %s', (written, fiscalStart, start, end) => {
    expect(datePeriod(written, now, fiscalStart)).toMatchObject({ start, end });
  });
});

describe('a module source', () => {
  it('is asked with the dated period, and its value is stored with the result', async () => {
    const code =
      'module.exports = (request, { options }) => (request.period_start && request.ledger ? options.at : 0);';
    const days = [new Date().toISOString().slice(0, 10)];
    const { result } = await withModule(code, {
      amount: { source: 'books', params: { ledger: 'x' } },
      period: 'today',
    }).run();
    days.push(new Date().toISOString().slice(0, 10));
    expect(result.verdicts[0]).toMatchObject({ status: 'pass', truth: [{ amount: 410.08, sources: ['books'] }] });
    expect(days).toContain(result.verdicts[0].truth[0].period_start);
  });

  it.each([
    ['throws', '() => { throw new Error("no route"); }', /look-up in "books" failed: no route/],
    ['gives nothing', '() => null', /no value/],
    ['gives NaN', '() => NaN', /no value/],
    ['gives words', '() => "n/a"', /gave "n\/a", which is no amount/],
  ])('that %s leaves the trial unscored', async (_, code, reason) => {
    const { result, summary } = await withModule(`module.exports = ${code};`).run();
    expect([result.status, summary.outcome]).toEqual(['unscored', 'inconclusive']);
    expect(result.verdicts[0].reason).toMatch(reason);
  });

  it.each(['new Date(2027, 2, 1)', 'new Date("2027-03-01")', '"2027-03-01 00:00:00+00"'])(
    'may give the date %s',
    async (code) => {
      const { result } = await withModule(
        `module.exports = () => ${code};`,
        { date: { source: 'books' } },
        'On 1 March 2027.',
      ).run();
      expect(result.status).toBe('pass');
    },
  );

  it('lets a refresh pass, and pages for a tool that stays stale', async () => {
    const read = (file) => `JSON.parse(require('node:fs').readFileSync(__dirname + '/${file}', 'utf8'))`;
    const project = withModule(`module.exports = () => ${read('books.json')}.revenue;`, FACT, 'Revenue?').write(
      'agent.js',
      `module.exports = () => { const output = ${read('tool.json')};
        return { output: 'Revenue was $' + output.revenue, tool_calls: [{ name: 'get_revenue', output }] }; };`,
    );
    const reports = [];
    for (const [window, revenue] of [410, 432, 432, 432, 455, 455, 455].entries()) {
      project.write('books.json', { revenue }).write('tool.json', { revenue: Math.min(revenue, 432) });
      reports.push(
        ...(await canary({ ...(await project.options()), at: new Date(Date.UTC(2026, 0, 1, 0, window * 30)) })),
      );
    }
    expect(reports.map(({ streak }) => streak)).toEqual([0, 0, 0, 0, 1, 2, 3]);
    expect(reports.at(-1)).toMatchObject({ page: true, figures: { checked: 1, grounded: 1 } });
  });
});

describe('a Lambda source', () => {
  const source = { type: 'lambda', function: 'books' };

  it('is sent the request, and may reply with a value or {value}', async () => {
    const events = [];
    await startAws({
      lambda: new Lambda(async (_, event) => (events.push(event) > 1 ? { value: '$410.08' } : 410.08)),
    });
    for (const _ of [1, 2]) expect((await projectWith(source).run()).result.status).toBe('pass');
    const { amount: _, ...about } = FACT;
    expect(events[0]).toEqual({ ...about, period_start: '2026-07-01', period_end: '2026-09-30' });
  });

  it('that fails leaves the trial unscored', async () => {
    await startAws({ lambda: new Lambda(() => Promise.reject(new Error('table is gone'))) });
    expect((await projectWith(source).run()).result.verdicts[0]).toMatchObject({
      status: 'unscored',
      reason: expect.stringContaining('table is gone'),
    });
  });
});

describe('a Redshift source', () => {
  const SUM =
    "SELECT sum(amount)::DECIMAL(12,2) FROM sales WHERE account = :entity AND day BETWEEN :period_start AND :period_end AND 'a:b' <> ''";
  const sourceOf = (sql) => ({ type: 'redshift', workgroup_arn: WORKGROUP, database: 'dev', sql });
  const ask = (sql, fact) => projectWith(sourceOf(sql), fact).run();
  let redshift;

  beforeEach(async () => {
    redshift = await Redshift.start();
    await redshift.rows(`CREATE SEQUENCE counter; CREATE TABLE sales (account VARCHAR, day DATE, amount DECIMAL(12,2));
      INSERT INTO sales VALUES ('O''Hara Foods', '2026-07-01', 400), ('O''Hara Foods', '2026-09-30', 10.08),
        ('O''Hara Foods', '2026-10-01', 99), ('Other', '2026-08-01', 5)`);
    await startAws({ 'redshift-data': redshift });
  });

  it("binds the fact's text as parameters", async () => {
    expect((await ask(SUM)).result.verdicts[0]).toMatchObject({ status: 'pass', truth: [{ amount: '410.08' }] });
    expect((await ask(SUM, { ...FACT, entity: "x' OR '1'='1" })).result.status).toBe('unscored');
  });

  it.each([
    ['SELECT amount FROM sales', /several values/],
    ['SELECT amount FROM sales WHERE false', /no row/],
    ['SELECT amount FROM missing', /FAILED/],
    ['SELECT :scope', /uses :scope/],
    ["SELECT nextval('counter')", /read-only/],
  ])('leaves the trial unscored for %s', async (sql, reason) => {
    expect((await ask(sql)).result.verdicts[0]).toMatchObject({
      status: 'unscored',
      reason: expect.stringMatching(reason),
    });
  });

  it.each(['DELETE FROM sales', 'SELECT 1; COMMIT; DELETE FROM sales'])('refuses %s in the config', async (sql) => {
    await expect(ask(sql)).rejects.toThrow(/must be one SELECT statement/);
  });

  it('and a Lambda source are reached from a deployed window, within its role', async () => {
    const facts = [FACT, { status: { source: 'crm' } }];
    const project = projectWith(sourceOf(SUM), facts, 'It is active, at $410.08.', {
      crm: { type: 'lambda', function: 'crm' },
    });
    const assembly = await synthesize({ env: 'prod', config: project.path('ninefold.yaml') });
    const cloud = await startCloud(assembly, { 'redshift-data': redshift, lambda: new Lambda(async () => 'Active') });
    await cloud.start('canary');
    expect(cloud.aws.denied).toEqual([]);
    expect(cloud.aws.monitoring.points.find(({ MetricName }) => MetricName === 'PassRate')).toMatchObject({
      Value: 100,
    });
  }, 120_000);
});
