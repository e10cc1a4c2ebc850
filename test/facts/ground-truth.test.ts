import { echoCases, Project } from '../support/project';

const score = (facts, output, more = {}, evaluators = ['facts']) =>
  new Project({ 'a.jsonl': [{ input: 'How are spend and tickets?', output, expected: { facts }, ...more }] }).score(
    'a.jsonl',
    evaluators,
  );
const verdictOf = async (...args) => (await score(...args)).result.verdicts[0];

const SPEND = { entity: 'Fabrikam', metric: 'spend', period: 'Q3 2026', amount: '$410.08' };

describe('expected.facts', () => {
  it.each([
    ['$4,213,000', 'It was $4.2M.'],
    ['$4.2 million', 'It was USD 4,213,000.'],
    [{ amount: 4213000 }, 'It was 421.3万.'],
    [{ amount: 1234.56, unit: 'EUR' }, 'Es waren 1.234,56 €.'],
    [{ amount: 4.2, unit: '$ million' }, 'It was $4,200,000.'],
    [{ amount: 0.125 }, 'The margin is 12.5%.'],
    [{ amount: 12.5 }, 'The margin is 12.5%.'],
    ['0.25%', 'Rates rose 25 basis points.'],
    ['1.5 km', 'It is 1,500 metres away.'],
    [{ amount: -300 }, 'Sales fell by $300.'],
    [{ amount: 2026 }, 'We sold 2,026 units.'],
    [{ amount: 0 }, 'There are no open tickets.'],
    [{ amount: 1 }, 'One ticket is open.'],
    [{ amount: 0 }, "They don't have any open tickets. The last was closed 12 days ago."],
    [{ amount: 2000 }, 'Seats: 2000'],
    [{ amount: 4213000 }, '| Metric | $ millions |\n|---|---|\n| Spend | 4.2 |'],
    [['$380', '$410'], 'It rose by $30, from $380 to $410.'],
    [{ date: 'tomorrow' }, 'It arrives tomorrow.'],
    ['Cancelled', 'It was canceled. No refund is due.'],
    [SPEND, "As of October 5, 2026, Fabrikam's spend for the quarter is $410.08."],
    [SPEND, "Here's what I found: $410.08 for the quarter ended September 2026, up from $380."],
    [[SPEND, { entity: 'Contoso' }], '### Fabrikam\nSpent $410.08, about half of what Contoso did.'],
    [{ amount: 1000, tolerance: 0.05 }, 'It was 1,043.'],
    ['2027-03-01', 'They renew on March 1st, 2027.'],
    [{ date: '1 March 2027' }, 'They renew on 03/01/2027.'],
    ['2027-03-01', 'They renew on 1\u00a0March\u202f2027.'],
    ['2027-03-01', 'They renew on 2027\u201103\u201101.'],
    [{ date: 'March 2027' }, 'They renew on 2027-03-14.'],
    ['On hold', 'The order is **on-hold**.'],
    [{ amount: 410.08, entity: 'Fabrikam', period: 'Q3 2026' }, 'It was $410.08.'],
    [{ entity: 'Fabrikam', scope: 'EMEA' }, "Fabrikam's EMEA business is growing."],
  ])('%j is met by %j', async (fact, output) => {
    expect(await verdictOf(fact, output)).toMatchObject({ status: 'pass', score: 1 });
  });

  it.each([
    ['$410.08', 'It was $410.08 Million.', 'wrong_symbol'],
    ['$410.08', 'It was €410.08.', 'wrong_symbol'],
    ['$410.08', 'It was -$410.08.', 'wrong_symbol'],
    [{ amount: 410.08 }, 'It was $410.08 billion.', 'wrong_symbol'],
    [{ amount: -300 }, 'Sales rose by $300.', 'wrong_symbol'],
    ['+3%', 'Sales fell by 3%.', 'wrong_symbol'],
    [{ amount: 410.08, period: 'Q3 2026' }, 'It was $410.08 in Q2 2026 and $512 in Q3.', 'wrong_period'],
    ['$410.08', 'It was $410.18.', undefined],
    ['$410.08', 'It was $410.089.', undefined],
    ['$12', 'It was 12%.', undefined],
    ['$4,900,000', 'It was over $4 million.', undefined],
    ['$410.08', 'I could not find it.', undefined],
    [SPEND, 'Spend was $520.00 in Q3, up from $410.08.', undefined],
    [SPEND, 'It was $520.00 (budget: $410.08).', undefined],
    [SPEND, 'It was $520.00, not $410.08.', undefined],
    [SPEND, 'Contoso spent $410.08 in Q3 2026.', undefined],
    [SPEND, 'I searched 410 records in vain.', undefined],
    [SPEND, 'It was less than $400.', undefined],
    [SPEND, 'It was $410.08 in July 2026.', 'wrong_period'],
    [SPEND, '### Q2 2026\n- Spend: $410.08\n\n### Q3 2026\n- Spend: $520.00', 'wrong_period'],
    [{ amount: 500, period: 'last 30 days' }, 'It was $500 in March 2025.', 'wrong_period'],
    [{ amount: 12 }, 'There are 7 tickets; the oldest is 12 days old.', undefined],
    [{ amount: 1400000 }, 'It was $1M.', undefined],
    [{ amount: 410.08, unit: 'usd' }, 'It was €410.08.', 'wrong_symbol'],
    ['$4.2M', 'It made a net loss of $4.2M.', 'wrong_symbol'],
    ['Delivered', 'It is in transit, and will be delivered tomorrow.', undefined],
    ['Paid', 'It has not been fully paid.', undefined],
    ['Active', 'I cannot tell whether the account is active.', undefined],
    ['Active', '| Active | No |', undefined],
    [{ amount: 0 }, 'I have no access to the ticket system.', undefined],
    [{ amount: 1 }, 'Which one do you mean?', undefined],
    [{ amount: 0 }, 'No, I cannot say.', undefined],
    ['2027-03-01', 'They renew on 1 March 2028.', undefined],
    ['2027-03-01', 'They renew in March 2027.', undefined],
    ['active', 'The account is inactive.', undefined],
    ['active', "The account isn't active.", undefined],
    ['active', 'The account is no longer active.', undefined],
    [{ entity: 'Fabrikam' }, 'Contoso is growing.', undefined],
    [{ scope: 'EMEA' }, 'The global business is growing.', undefined],
  ])('%j is not met by %j', async (fact, output, failureClass) => {
    const { status, findings } = await verdictOf(fact, output);
    expect([status, findings?.[0].class]).toEqual(['fail', failureClass]);
  });

  it.each([
    ['entity', ['Fabrikam', 'Contoso'], 'Fabrikam had $20 and Contoso had $10.', 'wrong_entity'],
    ['entity', ['Fabrikam', 'Contoso'], '### Fabrikam\n- Spend: $20\n\n### Contoso\n- Spend: $10', 'wrong_entity'],
    ['entity', ['Fabrikam', 'Contoso'], 'Fabrikam grew. It spent $20. Contoso did not. It spent $10.', 'wrong_entity'],
    ['entity', ['Fabrikam', 'Contoso'], 'Fabrikam and Contoso spent $20 and $10, respectively.', 'wrong_entity'],
    [
      'entity',
      ['Fabrikam', 'Contoso'],
      '| | Fabrikam | Contoso |\n|---|---|---|\n| Spend | $20 | $10 |',
      'wrong_entity',
    ],
    ['metric', ['revenue', 'adjusted revenue'], 'Revenue was $20 and adjusted revenue was $10.', 'metric_swap'],
  ])('sees two amounts that have changed %s', async (key, names, output, failureClass) => {
    const facts = (amounts) => names.map((name, n) => ({ [key]: name, amount: amounts[n] }));
    expect((await verdictOf(facts([20, 10]), output)).status).toBe('pass');
    expect((await verdictOf(facts([10, 20]), output)).findings.map((found) => found.class)).toEqual([
      failureClass,
      failureClass,
    ]);
  });

  it.each([
    ['status', ['Active', 'Churned']],
    ['date', ['2027-03-01', '2027-06-15']],
  ])('ties a %s to its entity', async (key, [first, second]) => {
    const facts = [
      { entity: 'Fabrikam', [key]: first },
      { entity: 'Contoso', [key]: second },
    ];
    expect((await verdictOf(facts, `Fabrikam is ${first} and Contoso is ${second}.`)).status).toBe('pass');
    expect((await verdictOf(facts, `Fabrikam is ${second} and Contoso is ${first}.`)).score).toBe(0.5);
  });

  it('tells this month from last month', async () => {
    const statusOf = async (amount) =>
      (
        await verdictOf({ amount, period: 'last month' }, '$500 this month, and $320 last month.', {
          input: 'Spend last month?',
        })
      ).status;
    expect([await statusOf(320), await statusOf(500)]).toEqual(['pass', 'fail']);
  });

  it('gives partial credit, and counts the entity', async () => {
    const facts = [{ entity: 'Fabrikam', amount: '$410.08' }, '2027-03-01', 'Enterprise'];
    const { result, summary } = await score(facts, 'Fabrikam, on Enterprise, spent $398 and renews on 1 March 2027.');
    expect(result.verdicts[0]).toMatchObject({ status: 'fail', score: 0.75, reason: 'expected $410.08; it says $398' });
    expect(summary.figures).toMatchObject({ of_entity: 1, of_right_entity: 1 });
  });

  it('still fails a true figure that stands beside an invented one', async () => {
    const tool_calls = [{ name: 'spend', output: { spend: 410.08 } }];
    const verdict = await verdictOf('$410.08', 'Spend was $410.08, and the budget is $975.30.', { tool_calls });
    expect(verdict).toMatchObject({ status: 'fail', score: 0.5, findings: [{ class: 'hallucination' }] });
  });

  it.each([[['expected']], [['facts']], [['expected', 'facts']]])('is checked once by %j', async (evaluators) => {
    const { result } = await score('$410.08', 'It was $9.', {}, evaluators);
    expect(result.verdicts.filter(({ status }) => status === 'fail')).toHaveLength(1);
  });

  it('is read from CSV cells, plain or JSON', async () => {
    const csv = 'input,output,Facts,Facts\nq,"$4.2M, on 1 March 2027","$4,200,000","{""date"": ""2027-03-02""}"\n';
    const { result } = await new Project({ 'a.csv': csv }).score('a.csv');
    expect(result.verdicts[0]).toMatchObject({ status: 'fail', score: 0.5 });
  });

  it('names a date that a spreadsheet turned into a number', async () => {
    expect((await verdictOf('46460', 'They renew on 14 March 2027.')).reason).toMatch(/spreadsheet/);
  });

  it('is checked on each turn', async () => {
    const turns = [{ input: 'It is $5', expected: { facts: '$6' } }, 'It is $7'];
    const project = Project.withSuite({ type: 'module', module: 'agent.js' }, [{ turns, expected: { facts: '$7' } }]);
    const { result } = await project.write('agent.js', 'module.exports = (input) => input;').run();
    expect(result.verdicts[0]).toMatchObject({ status: 'fail', score: 0.5, reason: 'turn 1: expected $6; it says $5' });
  });

  it.each([
    [{ amout: 5 }, /unknown key "amout". Did you mean "amount"/],
    [{ metric: 'sales' }, /states nothing to check/],
    [{ amount: 'lots' }, /the amount "lots" is not one figure/],
    [{ amount: '$4 or $5' }, /is not one figure/],
    ['$410.08; Active', /is not one figure/],
    [{ amount: 'over $400' }, /is not one figure/],
    [['$4', 200], /a comma splits \$4,200/],
    [{ date: '2027-02-30' }, /cannot be read/],
    [{ date: '03/04/2027' }, /day or the month first/],
    [{ amount: 5, period: 'Q3' }, /the period "Q3" cannot be read/],
    [{ amount: { source: 'books' } }, /no source is named "books"/],
    [{ amount: { sorce: 'books' } }, /Did you mean "source"/],
  ])('refuses %j before any call', async (fact, message) => {
    const project = Project.withSuite(
      { type: 'module', module: 'agent.js' },
      echoCases(1, { expected: { facts: fact } }),
    );
    project.write('agent.js', 'module.exports = (input) => input;');
    await expect(project.run()).rejects.toThrow(message);
    await expect(project.run()).rejects.toThrow(/golden\.jsonl.*case "c0"/);
  });
});
