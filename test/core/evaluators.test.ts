import fc from 'fast-check';
import { expected } from '../../lib/core/evaluators/expected/expected';
import { Project } from '../support/project';

const project = new Project();

async function judge(row, evaluators = ['expected']) {
  return (await project.write('rows.jsonl', [{ input: 'q', ...row }]).score('rows.jsonl', evaluators)).result;
}

const contains = async (wanted, output) =>
  (await expected.evaluate({ input: 'q', output, case: { id: 'a', input: 'q', expected: { contains: [wanted] } } }))
    .status;

describe('contains', () => {
  it.each([
    'It was $410.08.',
    '**$410.08**, in Q3',
    '($410.08)',
    'US$410.08 monthly',
    '- $410.08 billed',
    '$300-$410.08',
    '$410.080',
    '$410.08 USD',
    'not $410.08 Million but $410.08',
    '| $410.08 | Million Inc |',
    '$410.08\n\nMillion Inc paid it',
  ])('finds $410.08 in %j', async (output) => expect(await contains('$410.08', output)).toBe('pass'));

  it.each([
    '$410.08 Million',
    '$410.08 million.',
    '$410.08\u00a0billion',
    '**$410.08** Million',
    '$410.08M',
    '$410.08\nMillion',
    '$410.08\tMillion',
    '<b>$410.08</b> Million',
    '$410.08 m',
    '$410.08+ million',
    '$410.08 (in millions)',
    '$410.08 M',
    '$410.08k',
    '$410.08bn',
    '$410.08-million',
    '$410.08 (millions)',
    '$410.08万',
    '$410.089',
    '$410.0801',
    '$410.080 million',
    '-$410.08',
    'C$410.08',
    '$410.07',
  ])('does not find $410.08 in %j', async (output) => expect(await contains('$410.08', output)).toBe('fail'));

  it.each([
    ['410.08', '$1,410.08', 'fail'],
    ['410.08', '$2410.08', 'fail'],
    ['410', '$410,000', 'fail'],
    ['410', '410.000 €', 'fail'],
    ['$410', '$410.00', 'pass'],
    ['5', '0.5', 'fail'],
    ['5%', '15%', 'fail'],
    ['12', 'up 12%', 'pass'],
    ['Q3', 'in Q3 2026', 'pass'],
    ['Q3', 'Q3,2026', 'pass'],
    ['Q1', 'Q12', 'fail'],
    ['USD410', 'USD410 million', 'fail'],
    ['2026-10', 'on 2026-10-01', 'pass'],
    ['$4.2 million', '$4.2\u00a0million', 'pass'],
    ['paris', 'Paris', 'fail'],
  ])('%j in %j is a %s', async (wanted, output, status) => expect(await contains(wanted, output)).toBe(status));

  it('accepts an amount only where the answer states that amount', () =>
    fc.assert(
      fc.asyncProperty(fc.nat(10_000_000), fc.integer({ min: 1, max: 9 }), async (cents, digit) => {
        const amount = (cents / 100).toLocaleString('en-US', { minimumFractionDigits: 2 });
        expect(await contains(amount, `It was $${amount}. Next`)).toBe('pass');
        for (const other of [
          `${amount}${digit}`,
          `${digit}${amount}`,
          `${digit},${amount}`,
          `-${amount}`,
          `${amount} thousand`,
        ]) {
          expect(await contains(amount, `It was $${other}. Next`)).toBe('fail');
        }
      }),
    ));
});

const SCHEMA = { type: 'object', required: ['at'], properties: { at: { type: 'string', format: 'date' } } };
const calls = (...inputs) => inputs.map((input) => ({ name: 'search', input }));

describe('the expected evaluator', () => {
  it.each([
    [{ equals: 'Paris' }, ' Paris\n', 'pass'],
    [{ equals: 'Paris' }, 'Paris.', 'fail'],
    [{ equals: 'Paris', ignore_case: true }, 'PARIS', 'pass'],
    [{ equals: { a: 1, b: [2] } }, '{"b":[2],"a":1.0}', 'pass'],
    [{ equals: { a: 1 } }, '{"a":1,"b":2}', 'fail'],
    [{ equals: 0 }, 'none', 'fail'],
    [{ not_contains: '4111' }, 'card 41111111', 'fail'],
    [{ not_contains: ['a', 'b'] }, 'c', 'pass'],
    [{ not_contains: 'a' }, ' ', 'fail'],
    [{ regex: 'Q[1-4]' }, 'in Q3', 'pass'],
    [{ regex: '(?i)^q3' }, 'Q3', 'pass'],
    [{ regex: ['Q3', '2026'] }, 'Q3', 'fail'],
    [{ json: true }, '[1]', 'pass'],
    [{ json: true }, '```json\n{}\n```', 'fail'],
    [{ json_schema: SCHEMA }, '{"at":"2026-01-02"}', 'pass'],
    [{ json_schema: { ...SCHEMA, $schema: 'http://json-schema.org/draft-07/schema#' } }, '{"at":"soon"}', 'fail'],
    [{ json_schema: { ...SCHEMA, $async: true } }, '{}', 'fail'],
    [{ json: false }, 'anything', 'unscored'],
    [{}, 'anything', 'unscored'],
    [{ tools: ['search'] }, 'no view of the tools', 'unscored'],
    [{ tools: ['search'], contains: 'x' }, 'a failure stands', 'fail'],
  ])('%j on %j gives %s', async (expectation, output, status) => {
    expect((await judge({ expected: expectation, output })).status).toBe(status);
  });

  it.each([
    [calls({ q: 'a' }), calls({ limit: 5, q: 'a' }), 'pass'],
    [calls({ q: 'a' }), calls({ q: 'b' }), 'fail'],
    [calls({ q: 'a' }), [], 'fail'],
    [calls({ q: 'a' }, { q: 'a' }), calls({ q: 'a' }), 'fail'],
    [calls(undefined, { q: 'a' }), calls({ q: 'a' }, { q: 'b' }), 'pass'],
    [[], calls({}), 'fail'],
    [[], [], 'pass'],
  ])('tools %j against calls %j gives %s', async (tools, tool_calls, status) => {
    expect((await judge({ expected: { tools }, output: 'a', tool_calls })).status).toBe(status);
  });

  it('says what it expected and what it found', async () => {
    const { verdicts } = await judge({ expected: { contains: '$410.08' }, output: 'It was $410.08 Million.' });
    expect(verdicts[0].reason).toBe('expected to contain "$410.08"; it says "$410.08 Million"');
  });

  it.each([
    [{ regex: '^(a+)+$' }, `${'a'.repeat(60)}!`],
    [{ regex: 'a*a*a*a*a*a*a*a*b' }, 'a'.repeat(300)],
    [{ json_schema: { pattern: '^(a|a)*$' } }, `"${'a'.repeat(60)}!"`],
  ])('interrupts the runaway regex in %j', async (expectation, output) => {
    expect(await judge({ expected: expectation, output })).toMatchObject({
      status: 'unscored',
      verdicts: [{ reason: expect.stringContaining('was stopped after') }],
    });
  });

  it.each([
    [{ regex: '(' }, /rows\.jsonl:1 .*Invalid regular expression/],
    [{ json_schema: { requierd: ['a'] } }, /not a valid JSON Schema.*requierd/],
  ])('refuses %j as input', (expectation, message) =>
    expect(judge({ expected: expectation, output: '' })).rejects.toThrow(message),
  );
});

describe("a user's evaluator", () => {
  let count = 0;
  const evaluator = (source, extension = 'ts') =>
    project.write(`e${++count}.${extension}`, source).path(`e${count}.${extension}`);

  it.each([
    ['export default ({ output }: { output: string }): boolean => output === "a";', 'ts', 'pass'],
    ['module.exports = async () => ({ status: "fail", reason: "no" });', 'js', 'fail'],
    ['export default { name: "own", evaluate: () => ({ status: "skipped" }) };', 'mjs', 'unscored'],
    ['export default () => { throw new Error("oops"); };', 'ts', 'unscored'],
    ['export default () => NaN;', 'ts', 'unscored'],
    ['export default () => {};', 'ts', 'unscored'],
    ['export default () => ({ status: "pass", score: NaN });', 'ts', 'unscored'],
    ['export default () => ({ pass: false });', 'ts', 'unscored'],
  ])('%s gives its verdict', async (source, extension, status) => {
    expect((await judge({ output: 'a' }, [evaluator(source, extension)])).status).toBe(status);
  });

  it("does not undo another's failure by throwing, but does undo its pass", async () => {
    const evaluators = ['recorded', evaluator('export default () => { throw new Error("oops"); };')];
    expect((await judge({ output: 'a', passed: false }, evaluators)).status).toBe('fail');
    expect((await judge({ output: 'a', passed: true }, evaluators)).status).toBe('unscored');
    expect((await judge({ output: 'a', passed: true }, ['recorded', 'expected'])).status).toBe('pass');
  });

  it('cannot change what is stored', async () => {
    const meddler = evaluator('export default (sample: any) => { sample.tool_calls.length = 0; return true; };');
    expect((await judge({ output: 'a', tool_calls: calls({}) }, [meddler])).tool_calls).toHaveLength(1);
  });

  it.each([
    ['export const other = 1;', /not an evaluator/],
    ['export default {', /cannot be loaded/],
    ['export default { tier: "subjective", evaluate: () => true };', /subjective/],
  ])('%s is refused', (source, message) =>
    expect(judge({ output: 'a' }, [evaluator(source)])).rejects.toThrow(message),
  );
});
