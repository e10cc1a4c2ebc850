import { checkFacts } from '../../lib';

const classesOf = (evidence, output, input = 'Tell me more.') =>
  checkFacts({ input, output, tool_calls: [{ name: 'look_up', output: evidence }] }).findings.map(
    (found) => found.class,
  );

const group = (name, cost) => ({ Keys: [name], Metrics: { Cost: { Amount: String(cost), Unit: 'USD' } } });
const BILL = [
  {
    TimePeriod: { Start: '2026-07-01', End: '2026-08-01' },
    Groups: [group('Amazon EC2', 3310.4), group('Amazon S3', 719.25)],
  },
  {
    TimePeriod: { Start: '2026-08-01', End: '2026-08-31' },
    Groups: [group('Amazon EC2', 3862.9), group('Amazon S3', 655.8)],
  },
];
const CAFES = [
  {
    name: 'Copper Kettle',
    stars: 4.5,
    review_count: 208,
    reviews: [
      { stars: 2, text: 'Soup was $11.' },
      { stars: 4, text: 'Fine.' },
    ],
  },
  { name: 'Harbour Grill', stars: 3.5, review_count: 941 },
];
const DEPOTS = ['Q1', 'Q2'].flatMap((quarter, q) =>
  ['Northgate', 'Eastfield', 'Westmoor'].map((depot, n) => ({
    depot,
    quarter,
    freight_usd: [4100, 2750, 6230][n] + 135 * q,
  })),
);
const DINER = {
  hours: { Monday: '9:0-21:0' },
  reviews: [
    { stars: 4, text: 'Dinner is $32.95. They smoke the brisket for 14 hours.' },
    { stars: 2, text: 'Parking was $5, refills are 60 cents and delivery took an hour and a half.' },
  ],
};
const ORDER = { status: 'shipped', placed_at: '2026-09-02T10:00:00Z', shipped_at: '2026-09-05T08:00:00Z' };

it.each([
  [BILL, 'S3 cost $655.80 in August.', undefined],
  [BILL, 'S3 cost $719.25 in August.', 'wrong_period'],
  [BILL, 'S3 cost $3,862.90 in August.', 'wrong_entity'],
  [CAFES, "Harbour's rating is 4.5 stars.", 'wrong_entity'],
  [CAFES, "Harbour Grill has more reviews than Copper's (941 vs. 208).", undefined],
  [CAFES, 'Copper Kettle has a rating of 5 stars.', 'hallucination'],
  [CAFES.slice(0, 1), 'Ratings in the two reviews range from 2 to 4 stars.', undefined],
  [CAFES.slice(0, 1), 'Ratings in the reviews range from 1 to 4 stars.', 'hallucination'],
  [{ reviews: CAFES[0].reviews }, 'The nine reviews are mixed.', 'hallucination'],
  [DINER, 'Refills cost $0.60, and one delivery took 90 minutes. (Word count: 31)', undefined],
  [DINER, 'Parking is $5. Dinner is $32.95, and lunch is $27.95.', 'hallucination'],
  [DINER, 'They smoke the brisket for 13 hours.', 'hallucination'],
  [DINER, 'It is open 12 hours on Mondays.', undefined],
  [{ growth_yoy: 0.064, growth_mom: 0.042 }, 'Sales climbed 6.4% from the previous month.', 'wrong_period'],
  [{ growth_yoy: 0.064, growth_mom: 0.042 }, 'Sales climbed 6.4% from a year ago.', undefined],
  [{ segment_results: { operating_income: -2008.5 } }, 'Operating income was $2,008.50.', 'wrong_symbol'],
  [DEPOTS, '## Northgate\n- Q1 freight: $4,100\n\n## Eastfield\n- Q1 freight: $4,100', 'wrong_entity'],
  [ORDER, 'It shipped on 5\u00a0September.', undefined],
  [ORDER, 'It shipped on 2\u00a0September.', 'metric_swap'],
  [{ remaining_days: 14, used_days: 16 }, 'You have 16 days remaining.', 'metric_swap'],
  [{ deal_size: 85000 }, 'The deal size is under $80,000.', 'hallucination'],
  [{ temp_c: -18 }, 'The temperature is minus 18 degrees Celsius.', undefined],
  [DEPOTS, 'Q1 freight was $13.08K in total:\n- Northgate: $4.1K\n- Eastfield: $2.75K\n- Westmoor: $6.23K', undefined],
])('%#: %j, answered %j', (evidence, output, failureClass) => {
  expect(classesOf(evidence, output)).toEqual(failureClass ? [failureClass] : []);
});

it('finds a total across entities, and a share of it', () => {
  expect(classesOf(DEPOTS, 'The three depots add up to $13,485 for Q2.', 'What is the total freight in Q2?')).toEqual(
    [],
  );
  const share = 'Westmoor had 47.2% of the total ($6,365 out of $13,485).';
  expect(classesOf(DEPOTS, share, 'What share of total Q2 freight was Westmoor?')).toEqual([]);
});

it.each([
  [
    'a list in the arguments',
    { periods: ['Q1 2026', 'Q2 2026'] },
    { values: ['$731', '$865'] },
    'Q2 2026 was $731.',
    'wrong_period',
  ],
  [
    'a note under a table',
    {},
    '| Site | Sales |\n|---|---|\n| Leith | 2,513 |\n\nAll figures in EUR thousands.',
    'Leith had €2.51 thousand.',
    'wrong_symbol',
  ],
  ['pounds after a scale', {}, { sales_usd: 4350000 }, 'Sales were 4.35 million pounds.', 'wrong_symbol'],
  ['added zeros', {}, { sales_usd: 2992000 }, 'Sales were $2,992,000,000.', 'wrong_symbol'],
  [
    'a total with no working',
    {},
    DEPOTS,
    'Across all depots, Q1 freight added up to $13,080.',
    'unauthorized_calculation',
  ],
])('reads %s', (_, input, evidence, output, failureClass) => {
  const { findings } = checkFacts({
    input: 'How is Ledger Plus?',
    output,
    tool_calls: [{ name: 'look_up', input, output: evidence }],
  });
  expect(findings.map((found) => found.class)).toEqual([failureClass]);
});

it('works out a change from the figures that the stated ones were rounded from', () => {
  const costs = ['Sep', 'Oct', 'Nov'].map((month, n) => ({
    month: `${month} 2026`,
    costs: [3749000, 3410000, 3097000][n],
  }));
  const table = '| Sep 2026 | Nov 2026 | Change |\n|---|---|---|\n| 3.7 million | 3.1 million | -17.4% |';
  expect(classesOf(costs, table, 'How did costs change?')).toEqual([]);
});
