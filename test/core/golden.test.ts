import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { stringify } from 'yaml';
import { loadGoldenSet } from '../../lib/core/golden/load';
import { Project, toLines } from '../support/project';

const project = new Project();
const load = (name, content) => loadGoldenSet([project.write(name, content).path(name)]);

const CASES = [
  {
    id: '007',
    input: 'Q3 revenue, please?',
    expected: { contains: ['410.10'], regex: ['Q[1-4]'] },
    tags: ['sentinel', 'q3'],
    must_pass: true,
  },
  { id: 'b', input: 'Größe?', expected: { json: true }, role: 'rep' },
];
const CSV =
  'id,input,contains,regex,json,tags,must_pass,role\n007,"Q3 revenue, please?",410.10,Q[1-4],,sentinel|q3,true,\nb,Größe?,,,true,,,rep\n';

describe('the same golden set', () => {
  it.each([
    ['a.jsonl', toLines(CASES)],
    ['windows.jsonl', `\ufeff${toLines(CASES).replaceAll('\n', '\r\n\r\n')}`],
    ['a.jsonl.gz', gzipSync(toLines(CASES))],
    ['a.json', JSON.stringify(CASES, null, 2)],
    ['wrapped.json', JSON.stringify({ cases: CASES })],
    ['lines.json', toLines(CASES)],
    [
      'a.yaml',
      `- id: 007\n  input: Q3 revenue, please?\n  expected: { contains: 410.10, regex: "Q[1-4]" }\n  tags: Sentinel, q3\n  mustPass: yes\n- { id: b, question: Größe?, json: true, role: rep, tags: null }`,
    ],
    ['a.csv', CSV],
    [
      'excel.CSV',
      `\ufeffsep=;\r\nGolden set;;\r\n\r\nID;Input;Expected.Contains;Regex;JSON;Tags;Must Pass;Role;;\r\n007;Q3 revenue, please?;410.10;Q[1-4];;sentinel, q3;TRUE;;;\r\n;;;;;;;;;\r\n b ;Größe?;;;Yes;;FALSE;rep`,
    ],
    [
      'frame.tsv',
      '\tid\tinput\tcontains\tregex\tjson\ttags\tmust_pass\trole\n0\t007\tQ3 revenue, please?\t410.10\tQ[1-4]\t\t["sentinel","q3"]\t1\n1\tb\tGröße?\t\t\tTrue\t\t\trep',
    ],
  ])('is read from %s', async (name, content) => {
    expect((await load(name, content)).cases).toEqual(CASES);
  });

  it('has a hash that follows its cases and not their order', async () => {
    const { hash } = await load('a.jsonl', CASES);
    expect((await load('a.csv', CSV)).hash).toBe(hash);
    expect((await load('a.jsonl', CASES.toReversed())).hash).toBe(hash);
    expect((await load('a.jsonl', CASES.slice(1))).hash).not.toBe(hash);
  });

  it('survives any text in any format', async () => {
    const cell = (text) => `"${text.replaceAll('"', '""')}"`;
    const anyText = fc
      .string({ unit: fc.constantFrom(...'ab ,;"\'\n\t|#:-{[é万1'), minLength: 1 })
      .map((text) => `x${text}x`);
    await fc.assert(
      fc.asyncProperty(anyText, anyText, fc.constantFrom(',', ';', '\t'), async (input, equals, separator) => {
        const cases = [{ id: 'a', input, expected: { equals } }];
        const csv = [['id', 'input', 'equals'], ['a', input, equals].map(cell)]
          .map((row) => row.join(separator))
          .join('\n');
        for (const [name, content] of [
          ['p.csv', csv],
          ['p.yaml', stringify(cases)],
          ['p.jsonl', cases],
        ]) {
          expect((await load(name, content)).cases).toEqual(cases);
        }
      }),
    );
  });
});

describe('a case', () => {
  it('may be a conversation, with checks on any turn', async () => {
    const turns = [{ input: 'one', expected: { contains: 'a' } }, 'two'];
    expect((await load('t.jsonl', [{ id: 't', turns, expected: { contains: 'b' } }])).cases).toEqual([
      {
        id: 't',
        input: 'two',
        expected: { contains: ['b'] },
        earlier_turns: [{ input: 'one', expected: { contains: ['a'] } }],
      },
    ]);
  });

  it('takes an id from its input, and not from its row', async () => {
    const [a, b] = (await load('n.jsonl', [{ input: 'a' }, { input: 'b' }])).cases;
    expect((await load('n.jsonl', [{ input: 'b' }, { input: 'a' }])).cases).toEqual([b, a]);
  });

  it('keeps a comma inside a cell, and joins repeated columns', async () => {
    const { cases } = await load('r.csv', 'input,contains,contains,metadata.Team\nq,"$9,411.08",Q3,east');
    expect(cases[0]).toMatchObject({ expected: { contains: ['$9,411.08', 'Q3'] }, metadata: { Team: 'east' } });
  });
});

describe('a bad golden set', () => {
  it.each([
    ['e.jsonl', '\n\n', /e\.jsonl: the golden set is empty/],
    ['e.csv', 'id,input\n,\n', /the golden set is empty/],
    ['e.yaml', '# nothing\n', /the golden set is empty/],
    ['e.json', '[]', /the golden set is empty/],
    ['d.jsonl', [CASES[0], CASES[1], CASES[0]], /d\.jsonl:3 \(case "007"\): duplicate id; .*d\.jsonl:1 has it too/],
    [
      'k.jsonl',
      [{ id: 'a', input: 'q', expectd: {} }],
      /:1 \(case "a"\): unknown key "expectd"\. Did you mean "expected"/,
    ],
    ['k.jsonl', [{ input: 'q', expected: { contians: 'x' } }], /unknown key "contians"\. Did you mean "contains"/],
    ['k.csv', 'input,contain\nq,x', /k\.csv:2: unknown key "contain"\. Did you mean "contains"/],
    ['k.csv', 'id,inptu\na,q', /unknown column "inptu"\. Did you mean "input"/],
    ['k.csv', 'input,contains\n"two\nlines",a\nq,$9,411.08', /k\.csv:4: cell 3 is under no column name/],
    ['k.csv', 'input,contains\n"open,a\nq,b', /from line 2: not valid CSV/],
    ['k.csv', 'input,must_pass\nq,maybe', /must_pass is "maybe", but must be true or false/],
    ['k.csv', 'input,expected\nq,Paris', /put the value under "equals" or "contains"/],
    ['k.jsonl', [{ input: 'q', expected: { contains: '' } }], /expected\.contains\[0\] is empty/],
    ['k.jsonl', [{ id: 'a' }], /input is missing/],
    ['k.jsonl', '{"input": "a"}\n{"input": \n', /k\.jsonl:2: not valid JSON/],
    [
      'k.jsonl',
      `{"input": "a", "metadata": {"a": ${'['.repeat(50_000)}${']'.repeat(50_000)}}}`,
      /nested deeper than the limit/,
    ],
    ['k.yaml', '- input: a\n- input: b\n  tgas: [x]\n', /k\.yaml:2: unknown key "tgas"\. Did you mean "tags"/],
    ['k.yaml', '- input: a\n  contains: #1 seller\n  regex: a\n', /k\.yaml:2: YAML takes "#1 seller" for a comment/],
    ['latin.csv', Buffer.from('input\nGröße', 'latin1'), /not UTF-8/],
    ['k.docx', 'x', /Save it as \.jsonl/],
  ])('%s is refused with the place and the fix (%#)', async (name, content, message) => {
    await expect(load(name, content)).rejects.toMatchObject({
      name: 'InputError',
      message: expect.stringMatching(message),
    });
  });
});
