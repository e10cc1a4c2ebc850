import { execFile } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { ACCOUNT } from '../stand-ins/aws';
import { Project, ROOT } from './project';

const REGION = 'us-east-1';
const PSEUDO = {
  'AWS::AccountId': ACCOUNT,
  'AWS::Region': REGION,
  'AWS::Partition': 'aws',
  'AWS::URLSuffix': 'amazonaws.com',
};

/** Runs `cdk synth --strict` with no credentials, as a user would. */
export async function synthesize(context, { strict = true } = {}) {
  const folder = new Project().folder;
  const { AWS_ACCESS_KEY_ID: _id, AWS_SECRET_ACCESS_KEY: _key, ...env } = process.env;
  const flags = Object.entries(context).flatMap(([name, value]) => ['-c', `${name}=${value}`]);
  const args = [
    require.resolve('aws-cdk/bin/cdk'),
    '--no-notices',
    'synth',
    '-q',
    '-o',
    folder,
    ...flags,
    ...(strict ? ['--strict'] : []),
  ];
  await promisify(execFile)(process.execPath, args, { cwd: ROOT, env });
  return new Assembly(folder);
}

/** The resources of every synthesized stack, with the names and ARNs that a deployment would give them. */
export class Assembly {
  constructor(folder) {
    this.folder = folder;
    this.files = readdirSync(folder)
      .filter((file) => file.endsWith('.template.json'))
      .map((file) => join(folder, file));
    this.templates = this.files.map((file) => JSON.parse(readFileSync(file, 'utf8')));
    this.resources = this.templates.flatMap((template) =>
      Object.entries(template.Resources).map(([id, { Properties, ...resource }]) => ({
        ...resource,
        ...this.resolve(Properties ?? {}, template),
        id,
        ref: this.attribute(template, id),
        arn: this.attribute(template, id, 'Arn'),
        kind: resource.Type.replace('AWS::', ''),
      })),
    );
  }

  all(kind) {
    return this.resources.filter((resource) => resource.kind === kind);
  }

  one(kind, isWanted = () => true) {
    const found = this.all(kind).filter(isWanted);
    if (found.length !== 1) throw new Error(`${found.length} resources of kind ${kind} match ${isWanted}`);
    return found[0];
  }

  alarm(ending) {
    return this.one('CloudWatch::Alarm', ({ AlarmName }) => AlarmName?.endsWith(ending));
  }

  codeOf(lambda) {
    return join(this.folder, `asset.${lambda.Code.S3Key.replace('.zip', '')}`);
  }

  statementsOf(roleNameOrArn) {
    const policies = this.all('IAM::Policy').filter(({ Roles }) => Roles.includes(roleNameOrArn.split('/').at(-1)));
    return policies.flatMap((policy) => policy.PolicyDocument.Statement);
  }

  attribute(template, id, name) {
    if (!template.Resources[id]) return PSEUDO[id] ?? id;
    const { Type, Properties = {} } = template.Resources[id];
    const arn = (service, resource) => `arn:aws:${service}:${REGION}:${ACCOUNT}:${resource}`;
    const functionName = Properties.FunctionName ?? id;
    const both = (value) => [value, value];
    const [ref, ownArn] = {
      'AWS::S3::Bucket': [id.toLowerCase(), `arn:aws:s3:::${id.toLowerCase()}`],
      'AWS::IAM::Role': [id, `arn:aws:iam::${ACCOUNT}:role/${id}`],
      'AWS::Lambda::Function': [functionName, arn('lambda', `function:${functionName}`)],
      'AWS::StepFunctions::StateMachine': both(arn('states', `stateMachine:${Properties.StateMachineName}`)),
      'AWS::SNS::Topic': both(arn('sns', id)),
      'AWS::SecretsManager::Secret': both(arn('secretsmanager', `secret:${id}-AbC123`)),
      'AWS::RedshiftServerless::Workgroup': [
        id,
        arn('redshift-serverless', `workgroup/id-of-${Properties.WorkgroupName}`),
      ],
    }[Type] ?? [id, arn(Type.split('::')[1].toLowerCase(), id)];
    if (name === undefined) return ref;
    return name.endsWith('Arn') ? ownArn : `${id}.${name}`;
  }

  resolve(value, template) {
    if (Array.isArray(value)) return value.map((item) => this.resolve(item, template));
    if (typeof value !== 'object' || value === null) return value;
    const entries = Object.entries(value).map(([key, item]) => [key, this.resolve(item, template)]);
    const [name, argument] = entries[0] ?? [];
    if (name === 'Ref') return this.attribute(template, argument);
    if (name === 'Fn::GetAtt') return this.attribute(template, ...argument);
    if (name === 'Fn::Join') return argument[1].join(argument[0]);
    if (name === 'Fn::GetAZs') return ['a', 'b', 'c'].map((zone) => REGION + zone);
    if (name === 'Fn::Select') return argument[1][argument[0]];
    if (name !== 'Fn::ImportValue') return Object.fromEntries(entries);
    const outputOf = (other) => Object.values(other.Outputs ?? {}).find((output) => output.Export?.Name === argument);
    const exporter = this.templates.find(outputOf);
    return this.resolve(outputOf(exporter).Value, exporter);
  }
}
