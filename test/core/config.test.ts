import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Ajv from 'ajv';
import { parse } from 'yaml';
import { configJsonSchema } from '../../lib/core/config/json-schema';
import { Project, ROOT } from '../support/project';

const BASE = `suites:
  - name: insights
    target: { type: http, url: "http://127.0.0.1:8080/invocations" }
    golden: golden.jsonl
    evaluators: [expected]
`;

const load = (yaml, environment) => new Project({ 'ninefold.yaml': yaml }).config(environment);

afterEach(() => {
  delete process.env.CALLS;
});

describe('a config', () => {
  it('gets its defaults, and paths relative to itself', async () => {
    const config = await load(BASE);
    expect(config.suites[0]).toMatchObject({
      canary: { threshold: 0.75 },
      golden: [join(config.file, '../golden.jsonl')],
    });
    expect(config.aws).toMatchObject({ warehouse: { type: 'none' }, transcript_retention_days: 90 });
  });

  it.each([
    [`${BASE}    concurency: 4\n`, /ninefold\.yaml:6: unknown key "concurency"\. Did you mean "concurrency"\?$/],
    [BASE.replace('evaluators', 'evaluator'), /^[^\n]*:5: unknown key "evaluator"\. Did you mean "evaluators"\?$/],
    [BASE.replace('suites', 'suite'), /:1: unknown key "suite"\. Did you mean "suites"\?$/],
    [BASE.replace('url', 'ulr'), /:3: in target, unknown key "ulr"\. Did you mean "url"\?/],
    [BASE.replace('http,', 'htp,'), /target\.type cannot be "htp"\. Did you mean "http"\?/],
    [`${BASE}    canary: { threshold: 75 }\n`, /canary\.threshold must be a share from 0 to 1/],
    [`${BASE}    thresholds: { passRate: 0.9 }\n`, /Did you mean "pass_rate"/],
    [BASE.replace('[expected]', '[]'), /evaluators is an empty list/],
    ['suites: []', /suites is an empty list/],
    ['', /not a config/],
    [`${BASE}\tconcurrency: 1`, /:6: not valid YAML/],
    [`${BASE}    golden: other.jsonl\n`, /:6: not valid YAML: Map keys must be unique/],
    [BASE + BASE.replace('suites:\n', '').replace('insights', 'Insights'), /:6: two suites are named/],
    [
      `${BASE}environments:\n  prod:\n    suites:\n      insight: { trials: 2 }\n`,
      /:9: no suite is named "insight"\. Did you mean "insights"/,
    ],
    [
      `${BASE}environments:\n  prod:\n    suites:\n      insights:\n        trails: 2\n`,
      /:10: unknown key "trails"\. Did you mean "trials"/,
    ],
    [`${BASE}aws: { warehouse: { type: serverless, max_capacity: 5 } }\n`, /must be 4 or a multiple of 8/],
    [BASE.replace(' }', ', body: { q: "{{inptu}}" } }'), /unknown placeholder \{\{inptu\}\}\. Did you mean "input"/],
    [BASE.replace(' }', ', body: { q: hello } }'), /never sends the question/],
    [
      `${BASE}    identities: { rep: { session_attributes: { a: b } } }\n`,
      /session_attributes is not used by this target/,
    ],
    [`${BASE}    identities: { rep: { bearer_token: } }\n`, /identities\.rep is empty/],
    [`${BASE}    owner: \${secretsmanager:x}\n`, /a secret can be used only under/],
    [`${BASE}    concurrency: \${CALLS}\n`, /:6: .*variable CALLS is not set/],
    [BASE.replace('8080', '${secret:x}'), /\$\{secret:x\} is not a reference/],
  ])('is refused with the place and the fix (%#)', async (yaml, message) => {
    await expect(load(yaml)).rejects.toMatchObject({ name: 'InputError', message: expect.stringMatching(message) });
  });

  it('fills in plain values, and leaves credentials as references', async () => {
    process.env.CALLS = '12';
    const { suites } = await load(
      `${BASE.replace(' }', ', headers: { x-key: "${CALLS}" } }')}    concurrency: \${CALLS}\n    owner: $\${CALLS} \${NOBODY:-team}\n`,
    );
    expect(suites[0]).toMatchObject({
      concurrency: 12,
      owner: '${CALLS} team',
      target: { headers: { 'x-key': '${CALLS}' } },
    });
  });

  const LAYERED = `defaults: { trials: 2, canary: { cases: 5 }, target: { headers: { a: b }, timeout_seconds: 9 } }
${BASE}environments:
  dev:
  prod:
    account: 012345678901
    region: \${PROD_REGION:-eu-west-1}
    defaults: { trials: 3 }
    suites:
      insights: { canary: { threshold: 0.8 }, target: { type: lambda, function: agent } }
  other: { account: "\${NOT_SET}" }
`;

  it("layers an environment's overrides, and drops the address of a target whose type changes", async () => {
    const { environment, suites } = await load(LAYERED, 'prod');
    expect(environment).toEqual({ name: 'prod', account: '012345678901', region: 'eu-west-1' });
    expect(suites[0]).toMatchObject({ trials: 3, canary: { cases: 5, threshold: 0.8 } });
    expect(suites[0].target).toEqual({ type: 'lambda', function: 'agent', timeout_seconds: 9, retries: 3 });
    expect((await load(LAYERED, 'dev')).suites[0]).toMatchObject({
      trials: 2,
      target: { type: 'http', headers: { a: 'b' } },
    });
  });

  it('refuses an environment that it does not have', async () => {
    await expect(load(LAYERED, 'prd')).rejects.toThrow('Did you mean "prod"');
  });
});

describe('the JSON Schema for editors', () => {
  const committed = JSON.parse(readFileSync(join(ROOT, 'ninefold.schema.json'), 'utf8'));
  const fits = new Ajv({ strictTypes: false }).compile(committed);

  it('is up to date (npm run generate)', () => {
    expect(committed).toEqual(JSON.parse(JSON.stringify(configJsonSchema())));
  });

  it('accepts what the loader accepts, and flags a misspelt key', () => {
    expect(fits(parse(readFileSync(join(ROOT, 'config/ninefold.yaml'), 'utf8')))).toBe(true);
    expect(fits(parse(`${BASE}    concurrency: \${CALLS}\n`))).toBe(true);
    expect(fits(parse(`${BASE}    concurency: 4\n`))).toBe(false);
    expect(fits(parse(BASE.replace('url', 'ulr')))).toBe(false);
  });
});
