import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { context } from '../cdk.json';
import { measure, node, OFFLINE, ROOT, report, SCRATCH } from './measure';

interface Resource {
  readonly Type: string;
  readonly Properties: { readonly Code: { readonly S3Key: string } };
}

const HANDLERS = {
  plan: /salesassistantPlan/,
  evaluate: /salesassistantEvaluate/,
  summarise: /Summarise/,
  loader: /Loader/,
};
const VARIABLES = {
  NINEFOLD_BUCKET: 'bucket',
  NINEFOLD_DEPLOYMENT: 'bench',
  NINEFOLD_REDSHIFT: '{}',
  NINEFOLD_SCHEMA: 'bench',
  NINEFOLD_COPY_ROLE: 'role',
  NINEFOLD_RETENTION_DAYS: '90',
};

/** How long each deployed bundle takes to load, which is our share of a cold start. */
export async function benchLambdas(): Promise<void> {
  const outdir = join(SCRATCH, 'cdk.out');
  const env = {
    ...process.env,
    ...OFFLINE,
    CDK_OUTDIR: outdir,
    CDK_CONTEXT_JSON: JSON.stringify({ ...context, env: 'prod' }),
  };
  execFileSync(process.execPath, ['--import', 'tsx', 'bin/app.ts'], { cwd: ROOT, env, stdio: 'ignore' });
  const resources = readdirSync(outdir)
    .filter((file) => file.endsWith('.template.json'))
    .flatMap((file) => Object.entries<Resource>(JSON.parse(readFileSync(join(outdir, file), 'utf8')).Resources));
  const idle = await measure(node('-e', '0'));
  for (const [name, pattern] of Object.entries(HANDLERS)) {
    const [, lambda] = resources.find(([id, { Type }]) => Type === 'AWS::Lambda::Function' && pattern.test(id)) ?? [];
    const root = join(outdir, `asset.${lambda?.Properties.Code.S3Key.replace('.zip', '')}`);
    const loaded = await measure(node(join(root, 'index.js')), { variables: { ...VARIABLES, LAMBDA_TASK_ROOT: root } });
    report(`Loading the ${name} Lambda`, loaded, ['an idle Node', idle]);
  }
}
