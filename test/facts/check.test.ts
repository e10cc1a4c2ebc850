import fc from 'fast-check';
import { checkFacts } from '../../lib';

const check = (evidence, output, { input = 'Tell me about it.', ...options } = {}) =>
  checkFacts({ input, output, tool_calls: [{ name: 'look_up', output: evidence }] }, options);
const faults = (evidence, output, options) =>
  check(evidence, output, options).findings.map((found) => `${found.class} ${output.slice(found.start, found.end)}`);

const BOOKS = [
  ['Tailspin', 'Q2 2026', 1840.25, 1702.5],
  ['Tailspin', 'Q3 2026', 2115.75, 1990.4],
  ['Wingtip', 'Q3 2026', 6472.1, 6108.35],
];
const COLUMNS = ['account', 'quarter', 'revenue_usd', 'adjusted_revenue_usd'];
const records = BOOKS.map((row) => Object.fromEntries(COLUMNS.map((name, n) => [name, row[n]])));
const lines = (separator) => [COLUMNS, ...BOOKS].map((row) => row.join(separator));

describe.each([
  ['rows', { rows: records }],
  ['columns with rows', { columns: COLUMNS, rows: BOOKS }],
  ['JSON inside a string', { body: JSON.stringify(records) }],
  [
    'numbers as strings',
    records.map((row) => Object.fromEntries(Object.entries(row).map(([key, value]) => [key, String(value)]))),
  ],
  [
    'keys that carry the meaning',
    {
      Tailspin: {
        '2026-Q2': { revenueUsd: 1840.25, adjustedRevenueUsd: 1702.5 },
        '2026-Q3': { revenueUsd: 2115.75, adjustedRevenueUsd: 1990.4 },
      },
      Wingtip: { '2026-Q3': { revenueUsd: 6472.1, adjustedRevenueUsd: 6108.35 } },
    },
  ],
  ['CSV', lines(',').join('\n')],
  [
    'a Markdown table',
    lines(' | ')
      .toSpliced(1, 0, '---|---|---|---')
      .map((line) => `| ${line} |`)
      .join('\n'),
  ],
  ['a plain-text table', lines('    ').join('\n')],
  [
    'prose',
    BOOKS.map(
      ([who, when, plain, adjusted]) =>
        `In ${when}, ${who} had revenue of $${plain}. In ${when}, ${who} had adjusted revenue of $${adjusted}.`,
    ).join(' '),
  ],
])('evidence as %s', (_, evidence) => {
  it.each([
    ['$2,115.75', undefined],
    ['$2,116', undefined],
    ['$2.1K', undefined],
    ['$2,115.75 million', 'wrong_symbol'],
    ['€2,115.75', 'wrong_symbol'],
    ['$1,990.40', 'metric_swap'],
    ['$1,840.25', 'wrong_period'],
    ['$6,472.10', 'wrong_entity'],
    ['$2,731.60', 'hallucination'],
  ])('makes %s %s', (figure, failureClass) => {
    const found = faults(evidence, `Tailspin's revenue in Q3 2026 was ${figure}.`);
    expect(found).toEqual(failureClass ? [`${failureClass} ${figure}`] : []);
  });
});

describe('claims', () => {
  it.each([
    [
      { revenue: 4213000, currency: 'USD' },
      'Revenue was $4.2M, or 4.2 million, or USD 4,200,000, and over $4 million.',
    ],
    [{ revenue: 4213000, currency: 'CNY' }, '收入为421.3万元。'],
    [{ umsatz: 1234.56, currency: 'EUR' }, 'Der Umsatz betrug 1.234,56 €.'],
    [{ margin: 0.184 }, 'The margin is 18.4%.'],
    [{ spread_pct: 0.35 }, 'The spread is 35 basis points.'],
    [{ renewal_date: '2027-03-01' }, 'It renews on March 1st, 2027.'],
    ['(in millions)\n| | 2026 |\n|---|---|\n| Net income | (212) |', 'The net loss in 2026 was $212 million.'],
    [{}, '1. Call +1 415 555 0134 at 9:30 about order #88213.\n2. Ask for the XR-500, new in 2026.'],
  ])('reads %j in %j', (evidence, output) => expect(faults(evidence, output)).toEqual([]));

  it.each([
    [{ revenue_change_pct: -4.2 }, 'Revenue rose 4.2%.', 'wrong_symbol 4.2%'],
    [{ growth_yoy_pct: 7.3 }, 'Growth was 7.3% month-on-month.', 'wrong_period 7.3%'],
    [{ renewal_date: '2027-03-01' }, 'It renews on 14 June 2027.', 'hallucination 14 June 2027'],
    [{ stars: 4.5, review_count: 212 }, 'It has 4.5 stars from 340 reviews.', 'hallucination 340'],
    [
      records,
      '| Account | Q3 2026 revenue |\n|---|---|\n| Tailspin | $2,115.75 |\n| Wingtip | $6,108.35 |',
      'metric_swap $6,108.35',
    ],
    [records, '## Tailspin\n### Q3 2026\n- Revenue: $1,840.25', 'wrong_period $1,840.25'],
  ])('against %j, faults %j', (evidence, output, fault) => expect(faults(evidence, output)).toEqual([fault]));

  it('takes what the sentence omits from the question', () => {
    expect(faults(records, 'It was $6,472.10.', { input: "Tailspin's Q3 2026 revenue?" })).toEqual([
      'wrong_entity $6,472.10',
    ]);
    expect(faults(records, 'It was $6,472.10.', { input: "Wingtip's Q3 2026 revenue?" })).toEqual([]);
  });

  it("counts the system prompt, the user's words and the arguments as evidence", () => {
    const said = {
      input: 'I paid $48.20.',
      system: 'Refunds are capped at $250.',
      output: 'Of your $48.20, I refunded $31.70. The cap is $250.',
    };
    expect(
      checkFacts({ ...said, tool_calls: [{ name: 'refund', input: { amount: 31.7 }, output: 'ok' }] }).figures,
    ).toMatchObject({ checked: 3, grounded: 3 });
  });
});

describe('calculations', () => {
  const total = "Tailspin's revenue over Q2 and Q3 2026 totalled $3,956.00.";
  const shown = "Tailspin's revenue was $1,840.25 + $2,115.75 = $3,956.00, and $3,956.00 / 2 = $1,978.00.";
  const count = (output, calculations, input) => faults(records, output, { calculations, input }).length;

  it('follow the policy', () => {
    expect(faults(records, total)).toEqual(['unauthorized_calculation $3,956.00']);
    expect([
      count(total, 'allow'),
      count(total, 'disclosed', "What is Tailspin's total revenue?"),
      count(shown, 'disclosed'),
    ]).toEqual([0, 0, 0]);
    expect(count(shown, 'forbid')).toBeGreaterThan(0);
  });

  it('include compound growth, where it is spoken of', () => {
    const years = [
      { year: 2022, revenue: 1000 },
      { year: 2026, revenue: 1750 },
    ];
    const found = (rate) => faults(years, `Revenue grew from $1,000 in 2022 to $1,750 in 2026, a CAGR of ${rate}.`);
    expect([found('15.0%'), found('18.3%')]).toEqual([[], ['hallucination 18.3%']]);
  });

  it('that are wrong are hallucinations under any policy', () => {
    expect(faults(records, shown.replace('1,978', '1,878'), { calculations: 'allow' })).toEqual([
      'hallucination $1,878.00',
    ]);
  });
});

describe('the options', () => {
  it('give entities and metrics other names', () => {
    const output = "TSP's Q3 2026 top line was $6,472.10.";
    const names = { entities: { Tailspin: { aliases: ['TSP'] } }, metrics: { revenue: ['top line'] } };
    expect(faults(records, output, names)).toEqual(['wrong_entity $6,472.10']);
    expect(faults(records, output.replace('6,472.10', '2,115.75'), names)).toEqual([]);
  });

  it('link a subsidiary to its parent', () => {
    const options = { input: 'Q3 2026 revenue for Skylark?', entities: { Skylark: { parent: 'Wingtip' } } };
    expect(faults(records.slice(2), 'Revenue was $6,472.10.', options)).toEqual(['wrong_entity $6,472.10']);
  });

  it("set the fiscal year's start", () => {
    const months = [
      { month: '2026-04', revenue: 517.3 },
      { month: '2027-01', revenue: 864.9 },
    ];
    expect(faults(months, 'Revenue in Q1 FY2027 was $517.30.', { fiscal_year_start: 4 })).toEqual([]);
    expect(faults(months, 'Revenue in Q1 FY2027 was $864.90.', { fiscal_year_start: 4 })).toEqual([
      'wrong_period $864.90',
    ]);
  });
});

describe('for any input', () => {
  const holds = (...parts) => fc.assert(fc.property(...parts), { seed: 9, numRuns: 150 });
  const amount = fc.integer({ min: 1e8, max: 9e10 }).map((cents) => cents / 100);
  const spell = fc.constantFrom(
    (value) => value.toLocaleString('en-US', { style: 'currency', currency: 'USD' }),
    (value) => `USD ${value.toLocaleString('de-DE', { minimumFractionDigits: 2, maximumFractionDigits: 2 })}`,
    (value) => `$${(value / 1e6).toFixed(2)}M`,
    (value) => `${(value / 1e6).toFixed(1)} million dollars`,
    (value) => `${(value / 1e4).toFixed(1)}万美元`,
  );

  it('a figure passes in each spelling, and fails once it is changed', () => {
    holds(amount, spell, fc.integer({ min: 115, max: 190 }), (revenue, spelt, percent) => {
      const found = (value) =>
        faults({ revenue, currency: 'USD' }, `Revenue was ${spelt(value)}.`, { calculations: 'allow' });
      expect([found(revenue).length, found((revenue * percent) / 100).length]).toEqual([0, 1]);
    });
  });

  it('an invented total seldom finds a derivation', () => {
    const table = fc.array(fc.integer({ min: 10_000, max: 99_999 }), { minLength: 30, maxLength: 30 });
    const samples = fc.sample(fc.tuple(fc.noBias(table), fc.noBias(fc.integer({ min: 100_000, max: 199_999 }))), {
      seed: 9,
      numRuns: 200,
    });
    const excused = samples.filter(([values, invented]) => {
      const sales = values.map((revenue, n) => ({ store: `Store ${String.fromCharCode(65 + (n % 26))}${n}`, revenue }));
      return (
        faults(sales, `Total revenue was $${invented.toLocaleString('en-US')}.`, { calculations: 'allow' }).length === 0
      );
    });
    expect(excused.length).toBeLessThanOrEqual(10);
  });

  it('every mark is short and lies within the answer', () => {
    const piece = fc.constantFrom(
      ...'$,€,1,20,305,.,%, million, ,\n,|,(,), = , + ,/,-,Q3 ,2026,万,total ,😀'.split(','),
      ',',
    );
    const text = fc.array(piece, { maxLength: 60, size: 'max' }).map((pieces) => pieces.join(''));
    holds(fc.oneof(fc.jsonValue(), text), text, (evidence, output) => {
      const { findings, grounded } = check(evidence, output);
      const isSound = ({ start, end }) => start >= 0 && start < end && end <= output.length && end - start <= 40;
      expect([...findings, ...grounded].filter((mark) => !isSound(mark))).toEqual([]);
    });
  });
});
