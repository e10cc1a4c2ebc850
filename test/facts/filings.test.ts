import { checkFacts } from '../../lib/core/facts/check';

const INCOME = `Larkfield Tools
STATEMENTS OF INCOME
(In millions)
Year ended March 31,
2025 2024 2023
Net sales $ 7,412 $ 6,890 $ 6,135
Cost of sales (4,633) (4,402) (3,871)
Gross profit 2,779 2,488 2,264
Research and development 418 377 352
Impairment — 83 —
Operating income 1,137 942 901
Net income $ 806 $ 671 $ 644`;

const BALANCES = `BALANCE SHEETS
(In millions)
Note
March 31,
2025
March 31,
2024
Receivables, net
1,184
1,027
Inventories 7 913 868
Loans 12 (47) —
Total current assets 3,356 2,941
Total current liabilities 1,922 1,873
Purchases of property, plant and equipment
(1,341)
(1,208)`;

function findingsIn(output: string, pages: readonly string[] = [INCOME, BALANCES]): string[] {
  const tool_calls = pages.map((page) => ({ name: 'read_page', input: {}, output: page }));
  const { findings } = checkFacts({ input: 'How is Larkfield doing?', output, tool_calls }, { calculations: 'allow' });
  return findings.map((finding) => `${finding.class} ${output.slice(finding.start, finding.end)}`);
}

describe('pages flattened from a PDF', () => {
  test.each([
    ['a title with a comma above one cell a line', 'Receivables were $1,184 million in 2025.'],
    ['outflows in brackets, under another name', 'Capex was $1,341 million in 2025 and $1,208 million in 2024.'],
    ['a column of notes', 'Inventories were $913 million in 2025 and $868 million in 2024.'],
    ['a note and a dash in one row', 'Loans were $47 million in 2025.'],
    ['one figure among dashes', 'The impairment in 2024 was $83 million.'],
  ])('reads %s', (_, answer) => {
    expect(findingsIn(answer)).toEqual([]);
  });

  test('keeps the columns of a row that starts with a note', () => {
    expect(findingsIn('Inventories were $868 million in 2025.')).toEqual(['wrong_period $868 million']);
  });

  test('carries a period past the "and" of a title', () => {
    expect(findingsIn('It spent $377 million on research and development in 2025.')).toEqual([
      'wrong_period $377 million',
    ]);
  });

  test('claims no period where a cell is missing', () => {
    expect(findingsIn('Grants were $57 million in 2023.', [`${INCOME}\nGrants 64 57`])).toEqual([]);
  });

  test('reads a scale after a line wrap', () => {
    expect(findingsIn('The fine was $41.7 million.', ['We paid a fine of $41.7\nmillion in the year.'])).toEqual([]);
  });
});

describe('an analysis', () => {
  test.each([
    ['a result before its working', 'The answer is **2.706**.\n\nWorking: 2,779 / 1,027 = 2.706'],
    ['a standard measure', 'Gross margin was 37.5% in 2025, against 36.1% and 36.9% before.'],
    ['days outstanding', 'Days sales outstanding stood at 58.3 days.'],
    ['the same sum for another year', 'Cover is 1,137 / 418 = 2.72. Two years before, it was 2.56.'],
    ['a share of sales', 'R&D took 5.6% of revenue.'],
    ['the growth of a row', 'Net sales grew 12.3% in 2024.'],
    ['a rule of thumb', 'The current ratio is 1.75. A ratio above 1.5 is generally seen as healthy.'],
    ['a constant in LaTeX', '$$DSO = \\frac{\\text{Receivables}}{\\text{Sales}} \\times 365$$'],
    ['an outflow taken away with its brackets', 'That leaves $2,779 - $(1,341) = $1,438 million.'],
  ])('may give %s', (_, answer) => {
    expect(findingsIn(answer)).toEqual([]);
  });

  test.each([
    ['a margin that the statements do not give', 'Gross margin was 43.8% in 2025.', '43.8%'],
    ['a result that its working does not give', 'The answer is 9.47.\n\n2,779 / 1,027 = 2.706', '9.47'],
    ['an amount that is not on the page', 'Net sales were $7,958 million in 2025.', '$7,958 million'],
    [
      'a figure that only its own consequences support',
      'Backlog is 5,318.\n5,318 / 2 = 2,659\n2,659 × 2 = 5,318',
      '5,318',
    ],
  ])('is flagged for %s', (_, answer, figure) => {
    expect(findingsIn(answer)).toContain(`hallucination ${figure}`);
  });
});

describe('lists of records', () => {
  const shops = [
    { shop: 'Eastgate', takings_usd: 4120.5 },
    { shop: 'Millbrook', takings_usd: 2875.25 },
    { shop: 'Quayside', takings_usd: 6310.75 },
  ];
  const reviews = [{ stars: 2 }, { stars: 4 }, { stars: 4 }];

  function classesIn(output: string): string[] {
    const tool_calls = [{ name: 'look_up', input: {}, output: { shops, reviews } }];
    const { findings } = checkFacts(
      { input: 'What are the total takings?', output, tool_calls },
      { calculations: 'allow' },
    );
    return findings.map((finding) => finding.class);
  }

  test.each([
    'The three shops add up to $13,306.50.',
    'Quayside took 47.4% of the total ($6,310.75 out of $13,306.50).',
    'The three reviews range from 2 to 4 stars.',
  ])('accepts: %s', (answer) => {
    expect(classesIn(answer)).toEqual([]);
  });

  test.each(['The reviews range from 1 to 4 stars.', 'The eight reviews are mixed.'])('flags: %s', (answer) => {
    expect(classesIn(answer)).toEqual(['hallucination']);
  });
});
