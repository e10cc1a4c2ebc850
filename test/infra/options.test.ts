import { App, Stack } from 'aws-cdk-lib';
import { Template } from 'aws-cdk-lib/assertions';
import { Bucket } from 'aws-cdk-lib/aws-s3';
import { Alerts, createStacks, loadDeployment, RunArchive, SafetyGuardrail, SuiteMonitor } from '../../lib/infra';
import { isAllowed } from '../stand-ins/iam';
import { synthesize } from '../support/assembly';
import { echoCases, filesUnder, Project } from '../support/project';

const TARGET = { type: 'http', url: 'https://agent.example.com/ask' };
const COPY_ROLE = 'arn:aws:iam::123456789012:role/copy';
const WORKGROUP = 'arn:aws:redshift-serverless:us-east-1:123456789012:workgroup/1234';

const projectWith = (rest, target = TARGET) => Project.withSuite(target, echoCases(2), {}, rest);
const strictly = (project) => synthesize({ env: 'prod', config: project.path('ninefold.yaml') });
const unbundledApp = () => new App({ outdir: new Project().folder, context: { 'aws:cdk:bundling-stacks': [] } });
const deploymentOf = (project) => loadDeployment({ file: project.path('ninefold.yaml'), environment: 'prod' });
const stacksOf = async (project) => createStacks(unbundledApp(), await deploymentOf(project));

describe('other configs pass strict synthesis', () => {
  it('in a VPC, with an existing workgroup and a variable that stays out of the assembly', async () => {
    process.env.AGENT_TOKEN = 'must-not-be-deployed';
    const vpc = {
      id: 'vpc-0123456789abcdef0',
      subnet_ids: ['subnet-0123456789abcdef0', 'subnet-0123456789abcdef1'],
      security_group_ids: ['sg-0123456789abcdef0'],
    };
    const warehouse = {
      type: 'workgroup',
      workgroup_arn: WORKGROUP,
      database: 'db',
      copy_role_arn: COPY_ROLE,
      load_every_hours: 6,
    };
    const assembly = await strictly(
      projectWith(
        { aws: { vpc, warehouse, variables_secret: 'vars' } },
        { ...TARGET, headers: { authorization: '${AGENT_TOKEN}' } },
      ),
    );
    expect(JSON.stringify(filesUnder(assembly.folder))).not.toContain('must-not-be-deployed');
    expect(assembly.all('RedshiftServerless::Workgroup')).toEqual([]);
    for (const { VpcConfig, Role } of assembly.all('Lambda::Function')) {
      expect(VpcConfig).toEqual({ SubnetIds: vpc.subnet_ids, SecurityGroupIds: vpc.security_group_ids });
      expect(isAllowed(assembly.statementsOf(Role), { action: 'ec2:CreateNetworkInterface', resource: '*' })).toBe(
        true,
      );
    }
    const { Role } = assembly.one('Lambda::Function', ({ id }) => id.includes('Loader'));
    expect(
      isAllowed(assembly.statementsOf(Role), { action: 'redshift-serverless:GetCredentials', resource: WORKGROUP }),
    ).toBe(true);
    expect(
      isAllowed(assembly.statementsOf(COPY_ROLE), {
        action: 's3:GetObject',
        resource: `${assembly.one('S3::Bucket').arn}/staging/x`,
      }),
    ).toBe(true);
  });

  it('with an existing cluster and a signed API', async () => {
    const resource_arn = 'arn:aws:execute-api:us-east-1:123456789012:abc/prod/POST/*';
    const warehouse = { type: 'cluster', cluster: 'main', database: 'db', copy_role_arn: COPY_ROLE };
    const assembly = await strictly(
      projectWith(
        { aws: { warehouse } },
        { ...TARGET, sigv4: { service: 'execute-api', region: 'us-east-1', resource_arn } },
      ),
    );
    const may = (name, action, resource) =>
      isAllowed(assembly.statementsOf(assembly.one('Lambda::Function', ({ id }) => id.includes(name)).Role), {
        action,
        resource,
      });
    expect(
      may('Loader', 'redshift:GetClusterCredentialsWithIAM', 'arn:aws:redshift:us-east-1:123456789012:dbname:main/db'),
    ).toBe(true);
    expect(may('Evaluate', 'execute-api:Invoke', resource_arn.replace('*', 'ask'))).toBe(true);
  });

  it('with a warehouse in a Region that is known only at deploy time', async () => {
    const { templates } = await strictly(projectWith({ aws: { warehouse: { type: 'serverless' } } }));
    expect(JSON.stringify(templates)).toMatch(/"BaseCapacity":\{"Fn::If":\["\w+",4,8\]\}/);
  });
});

describe('a deployment', () => {
  it.each([
    [{}, { headers: { Authorization: 'Bearer written-out' } }, /Authorization is written out/],
    [{}, { headers: { 'x-auth-token': '${TOKEN:-written-out}' } }, /x-auth-token is written out/],
    [{}, { url: 'https://app:written-out@agent.example.com' }, /password in the url is written out/],
    [{}, { url: 'https://agent.example.com?api_key=written-out' }, /api_key is written out/],
    [{}, { url: '${NO_URL:-http://127.0.0.1:8080}' }, /cannot reach a loopback url/],
    [{}, { url: 'https://${AWS_REGION:-other}.example.com' }, /AWS_REGION\} may be a credential/],
    [{}, { sigv4: { service: 'other', region: 'us-east-1', resource_arn: 'arn' } }, /sign only for/],
    [{}, { headers: { 'x-key': '${KEY}' } }, /\$\{KEY\} may be a credential.*variables_secret/],
    [{ aws: { alerts: { pager: { https: '${HOOK}' } } } }, {}, /\$\{HOOK\} may be a credential/],
    [
      {
        aws: { warehouse: { type: 'serverless', max_capacity: 4 } },
        environments: { prod: { region: 'eu-central-1' } },
      },
      {},
      /below the 8 RPU/,
    ],
  ])('is refused for %j %j', (rest, target, message) =>
    expect(stacksOf(projectWith(rest, { ...TARGET, ...target }))).rejects.toThrow(message),
  );

  it('starts at 8 RPU where there are no 4, in the zones that the user chose', async () => {
    const warehouse = { type: 'serverless', availability_zone_ids: ['euc1-az1', 'euc1-az2'] };
    const stacks = await stacksOf(
      projectWith({ aws: { warehouse }, environments: { prod: { region: 'eu-central-1' } } }),
    );
    const template = Template.fromStack(stacks.warehouse);
    template.hasResourceProperties('AWS::RedshiftServerless::Workgroup', { BaseCapacity: 8, MaxCapacity: 8 });
    template.hasResourceProperties('AWS::EC2::Subnet', { AvailabilityZoneId: 'euc1-az2' });
  });

  it('fits as many suites as it accepts, with the longest names', async () => {
    const withSuites = (count) => {
      const suites = Array.from({ length: count }, (_, n) => ({ name: `${'s'.repeat(46)}${n}` }));
      return projectWith({
        name: 'n'.repeat(20),
        suites,
        defaults: { target: TARGET, golden: 'golden.jsonl', evaluators: ['expected'] },
      });
    };
    const template = Template.fromStack((await stacksOf(withSuites(19))).suites).toJSON();
    expect(Object.keys(template.Resources).length).toBeLessThanOrEqual(500);
    expect(JSON.stringify(template).length).toBeLessThan(1_000_000);
    await expect(stacksOf(withSuites(20))).rejects.toThrow('at most 19 suites');
  });
});

describe("the constructs, in a user's own stack", () => {
  it('watch a suite, and take further grants', async () => {
    const stack = new Stack(unbundledApp(), 'Own');
    const deployment = await deploymentOf(projectWith({}));
    const monitor = new SuiteMonitor(stack, 'Monitor', {
      deployment,
      suite: 'agent',
      archive: new RunArchive(stack, 'Archive'),
      alerts: new Alerts(stack, 'Alerts'),
    });
    Bucket.fromBucketName(stack, 'Lists', 'word-lists').grantRead(monitor);
    const template = Template.fromStack(stack);
    template.resourceCountIs('AWS::StepFunctions::StateMachine', 2);
    expect(JSON.stringify(template.findResources('AWS::IAM::Policy'))).toContain('word-lists');
    expect(monitor.metric('PassRate').dimensions).toEqual({
      Deployment: 'ninefold-prod',
      Suite: 'agent',
      Run: 'canary',
    });
  });

  it('publish a new guardrail version when the policy changes, and only then', () => {
    const descriptions = [{}, { hate: 'high' }, { hate: 'low' }].map((strengths) => {
      const stack = new Stack(unbundledApp(), 'Own');
      new SafetyGuardrail(stack, 'Safety', { name: 'own', strengths });
      return Object.values(Template.fromStack(stack).findResources('AWS::Bedrock::GuardrailVersion'))[0].Properties
        .Description;
    });
    expect(descriptions.map((description) => description === descriptions[0])).toEqual([true, true, false]);
  });
});
