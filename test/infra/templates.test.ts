import validateDefinition from 'asl-validator';
import { isAllowed } from '../stand-ins/iam';
import { synthesize } from '../support/assembly';

const assemblies = {};
let prod;

// Synthesis is strict, has no credentials, and runs CDK's validator and cdk-nag, so any finding fails here.
beforeAll(async () => {
  for (const env of ['dev', 'staging', 'prod']) assemblies[env] = await synthesize({ env });
  prod = assemblies.prod;
}, 300_000);

const statesOf = ({ States }) =>
  Object.values(States).flatMap((state) => [state, ...(state.ItemProcessor ? statesOf(state.ItemProcessor) : [])]);
const definitions = (assembly) =>
  assembly.all('StepFunctions::StateMachine').map((machine) => JSON.parse(machine.DefinitionString));
const topic = (name) => prod.one('SNS::Topic', ({ id }) => id.includes(name));

describe.each(['dev', 'staging', 'prod'])('%s', (env) => {
  it('has state machines that asl-validator accepts', () => {
    const verdicts = definitions(assemblies[env]).map((definition) => validateDefinition(definition).errors);
    expect(verdicts).toEqual(Array(env === 'prod' ? 7 : 6).fill([]));
  });

  it('has a warehouse only if it is prod, and the example only if it is dev', () => {
    expect(assemblies[env].all('RedshiftServerless::Workgroup')).toHaveLength(env === 'prod' ? 1 : 0);
    expect(assemblies[env].all('Lambda::Function').filter(({ FunctionName }) => FunctionName)).toHaveLength(
      env === 'dev' ? 1 : 0,
    );
    expect([...assemblies[env].all('Lambda::Url'), ...assemblies[env].all('Lambda::Permission')]).toEqual([]);
  });

  it('grants no wildcard action and no managed policy, and "*" only where an action takes no resource', () => {
    const statements = assemblies[env].all('IAM::Policy').flatMap((policy) => policy.PolicyDocument.Statement);
    expect(statements.flatMap(({ Action }) => Action).filter((action) => /\*|Delete/.test(action))).toEqual([]);
    const unscoped = new Set(statements.filter(({ Resource }) => Resource === '*').flatMap(({ Action }) => Action));
    const redshift = env === 'prod' ? ['redshift-data:DescribeStatement', 'redshift-data:GetStatementResult'] : [];
    expect([...unscoped].sort()).toEqual(['cloudwatch:PutMetricData', ...redshift]);
    expect(assemblies[env].all('IAM::Role').filter((role) => role.ManagedPolicyArns)).toEqual([]);
  });
});

it('environments can share an account, as no two have a name in common', () => {
  const names = Object.values(assemblies).flatMap(({ resources, templates }) => [
    ...resources.flatMap((resource) =>
      Object.entries(resource).flatMap(([key, name]) =>
        /^(Alarm|StateMachine|Function|Workgroup|Bucket|Topic|Queue|Role|LogGroup)?Name$/.test(key)
          ? `${key} ${name}`
          : [],
      ),
    ),
    ...templates.flatMap(({ Outputs = {} }) => Object.values(Outputs).flatMap((output) => output.Export?.Name ?? [])),
  ]);
  expect(new Set(names).size).toBe(names.length);
  const deployments = Object.values(assemblies).map(
    (each) => each.alarm('assistant-page').Dimensions.find(({ Name }) => Name === 'Deployment').Value,
  );
  expect(deployments).toEqual(['ninefold-dev', 'ninefold-staging', 'ninefold-prod']);
});

describe('alarms', () => {
  it('page on the streak gauge, and hold their state between windows', () => {
    expect(prod.alarm('sales-assistant-page')).toMatchObject({
      MetricName: 'BreachStreak',
      Statistic: 'Maximum',
      ComparisonOperator: 'GreaterThanOrEqualToThreshold',
      Threshold: 3,
      Period: 300,
      EvaluationPeriods: 1,
      TreatMissingData: 'ignore',
      AlarmActions: [topic('Pager').arn],
    });
  });

  it('page on silence, by the wall clock and after a warm-up', () => {
    expect(prod.alarm('sales-assistant-canary-silent')).toMatchObject({
      ComparisonOperator: 'LessThanThreshold',
      Period: 300,
      EvaluationPeriods: 18,
      TreatMissingData: 'breaching',
      EvaluationWindow: { WallClockWindow: {} },
      WarmUpConfiguration: { WarmUpPeriodDurationInMinutes: 90 },
      AlarmActions: [topic('Pager').arn],
    });
  });

  it.each(['ticket', 'daily-silent', 'canary-failed', 'daily-failed'])(
    'open a ticket and an OpsItem for %s, and page nobody',
    (name) => {
      expect(prod.alarm(`sales-assistant-${name}`).AlarmActions).toEqual([
        topic('Tickets').arn,
        expect.stringMatching(/^arn:aws:ssm:.*:opsitem:3/),
      ]);
    },
  );

  it('name the owner and the runbook', () => {
    const ofSuites = prod.all('CloudWatch::Alarm').filter(({ id }) => id.startsWith('Suite'));
    expect(ofSuites.map((alarm) => /Owner: sales-ai on-call\. Runbook: docs/.test(alarm.AlarmDescription))).toEqual(
      Array(18).fill(true),
    );
  });

  it("keep to CloudWatch's rules, which no validator checks", () => {
    for (const alarm of prod.all('CloudWatch::Alarm')) {
      const period = alarm.Period ?? alarm.Metrics.find((metric) => metric.MetricStat).MetricStat.Period;
      expect([60, 300, 3600, 86_400]).toContain(period);
      expect(period * alarm.EvaluationPeriods).toBeLessThanOrEqual(period < 3600 ? 86_400 : 604_800);
      expect(alarm.DatapointsToAlarm ?? 1).toBeLessThanOrEqual(alarm.EvaluationPeriods);
      expect(alarm.WarmUpConfiguration?.WarmUpPeriodDurationInMinutes ?? 1).toBeLessThanOrEqual(2880);
      expect(alarm.AlarmDescription.length).toBeLessThanOrEqual(1024);
      expect(alarm.Unit).toBeUndefined();
    }
  });

  it.each(['Pager', 'Tickets'])('can really publish to the %s topic, through its policy and its key', (name) => {
    const { arn, KmsMasterKeyId } = topic(name);
    const publish = (account) => ({
      service: 'cloudwatch.amazonaws.com',
      action: 'sns:Publish',
      resource: arn,
      context: {
        'aws:SecureTransport': true,
        'aws:SourceAccount': account,
        'aws:SourceArn': `arn:aws:cloudwatch:us-east-1:${account}:alarm:any`,
      },
    });
    const { PolicyDocument } = prod.one('SNS::TopicPolicy', ({ Topics }) => Topics.includes(arn));
    expect(isAllowed(PolicyDocument.Statement, publish('444455556666'))).toBe(true);
    expect(isAllowed(PolicyDocument.Statement, publish('999999999999'))).toBe(false);
    const { KeyPolicy } = prod.one('KMS::Key', (key) => key.arn === KmsMasterKeyId);
    for (const action of ['kms:GenerateDataKey', 'kms:Decrypt']) {
      expect(
        isAllowed(KeyPolicy.Statement, { service: 'cloudwatch.amazonaws.com', action, resource: KmsMasterKeyId }),
      ).toBe(true);
    }
  });

  it('reach the configured subscribers, with no secret address in the template', () => {
    expect(prod.all('SNS::Subscription')).toMatchObject([
      {
        TopicArn: topic('Pager').arn,
        Protocol: 'https',
        Endpoint: '{{resolve:secretsmanager:ninefold/prod/pager-url:SecretString:::}}',
      },
      { TopicArn: topic('Tickets').arn, Protocol: 'email', Endpoint: 'sales-ai@example.com' },
    ]);
  });
});

describe('schedules', () => {
  it('fire on the UTC half hour and once a day, with no flexible window', () => {
    const schedules = prod.all('Scheduler::Schedule');
    expect(new Set(schedules.map((schedule) => schedule.ScheduleExpression))).toEqual(
      new Set(['cron(0/30 * * * ? *)', 'cron(10 6 * * ? *)', 'cron(20 8 * * ? *)']),
    );
    for (const schedule of schedules)
      expect(schedule).toMatchObject({ ScheduleExpressionTimezone: 'Etc/UTC', FlexibleTimeWindow: { Mode: 'OFF' } });
  });

  it('give up within one window, into a standard queue that they may write and an alarm watches', () => {
    const queue = prod.one('SQS::Queue');
    expect(queue.FifoQueue).toBeUndefined();
    expect(prod.one('CloudWatch::Alarm', ({ Namespace }) => Namespace === 'AWS/SQS').AlarmActions).toContain(
      topic('Tickets').arn,
    );
    for (const { Target } of prod.all('Scheduler::Schedule')) {
      expect(Target.RetryPolicy.MaximumEventAgeInSeconds).toBeLessThan(1800);
      expect(Target.DeadLetterConfig.Arn).toBe(queue.arn);
      expect(isAllowed(prod.statementsOf(Target.RoleArn), { action: 'sqs:SendMessage', resource: queue.arn })).toBe(
        true,
      );
    }
  });
});

describe('state machines and Lambdas', () => {
  it('have a timeout, a bounded inline Map, and retries with jitter that cover throttling', () => {
    for (const definition of definitions(prod)) {
      expect(definition.TimeoutSeconds).toBeLessThan(86_400);
      for (const { Type, Retry, MaxConcurrency, ItemProcessor } of statesOf(definition)) {
        if (Type === 'Task')
          expect(Retry[0]).toMatchObject({
            ErrorEquals: expect.arrayContaining(['Lambda.TooManyRequestsException']),
            JitterStrategy: 'FULL',
          });
        if (Type === 'Map') expect([MaxConcurrency, ItemProcessor.ProcessorConfig.Mode]).toEqual([1, 'INLINE']);
      }
    }
  });

  it('run Node 24 with room to work, no reserved concurrency, and logs that expire', () => {
    for (const lambda of prod.all('Lambda::Function')) {
      expect(lambda).toMatchObject({ Runtime: 'nodejs24.x', MemorySize: 1024 });
      expect(lambda.Timeout).toBeGreaterThanOrEqual(120);
      expect(lambda.ReservedConcurrentExecutions).toBeUndefined();
      expect(JSON.stringify(lambda.Environment).length).toBeLessThan(4096);
      expect(prod.one('Logs::LogGroup', ({ ref }) => ref === lambda.LoggingConfig.LogGroup).RetentionInDays).toBe(90);
    }
  });
});

describe('the archive', () => {
  it('is encrypted, versioned and retained, with its key', () => {
    const bucket = prod.one('S3::Bucket');
    expect(bucket).toMatchObject({
      DeletionPolicy: 'Retain',
      UpdateReplacePolicy: 'Retain',
      VersioningConfiguration: { Status: 'Enabled' },
    });
    const { KMSMasterKeyID } =
      bucket.BucketEncryption.ServerSideEncryptionConfiguration[0].ServerSideEncryptionByDefault;
    expect(prod.one('KMS::Key', ({ arn }) => arn === KMSMasterKeyID).DeletionPolicy).toBe('Retain');
  });

  it('expires text and its old versions, and nothing else', () => {
    const { Rules } = assemblies.dev.one('S3::Bucket').LifecycleConfiguration;
    expect(Rules.filter((rule) => rule.ExpirationInDays || rule.NoncurrentVersionExpiration)).toMatchObject([
      { Prefix: 'transcripts/', ExpirationInDays: 14, NoncurrentVersionExpiration: { NoncurrentDays: 1 } },
      { Prefix: 'staging/', ExpirationInDays: 1, NoncurrentVersionExpiration: { NoncurrentDays: 1 } },
    ]);
  });
});

describe('the warehouse', () => {
  it('is private, capped at the smallest capacity, and spans two zones', () => {
    const workgroup = prod.one('RedshiftServerless::Workgroup');
    const namespace = prod.one('RedshiftServerless::Namespace');
    expect(workgroup).toMatchObject({
      BaseCapacity: 4,
      MaxCapacity: 4,
      PricePerformanceTarget: { Status: 'DISABLED' },
      PubliclyAccessible: false,
      NamespaceName: namespace.ref,
    });
    expect(workgroup.WorkgroupName).toMatch(/^[a-z0-9-]{3,63}$/);
    expect(
      new Set(workgroup.SubnetIds.map((id) => prod.one('EC2::Subnet', ({ ref }) => ref === id).AvailabilityZone)).size,
    ).toBe(2);
  });

  it('has a password that Redshift takes, and a COPY role that it can assume', () => {
    const namespace = prod.one('RedshiftServerless::Namespace');
    expect(namespace.ManageAdminPassword).toBeUndefined();
    expect(namespace.AdminUserPassword).toMatch(/^\{\{resolve:secretsmanager:/);
    expect(prod.one('SecretsManager::Secret').GenerateSecretString).toMatchObject({
      ExcludePunctuation: true,
      RequireEachIncludedType: true,
      PasswordLength: 40,
    });
    const role = prod.one('IAM::Role', ({ arn }) => namespace.IamRoles.includes(arn));
    expect(role.AssumeRolePolicyDocument.Statement.flatMap(({ Principal }) => Principal.Service).sort()).toEqual([
      'redshift-serverless.amazonaws.com',
      'redshift.amazonaws.com',
    ]);
  });
});

it('the guardrail has all six filters, and none for prompt attacks on output', () => {
  const { FiltersConfig, ContentFiltersTierConfig } = prod.one('Bedrock::Guardrail').ContentPolicyConfig;
  expect(
    FiltersConfig.map(({ Type, InputStrength, OutputStrength }) => `${Type} ${InputStrength} ${OutputStrength}`),
  ).toEqual([
    ...['VIOLENCE', 'HATE', 'SEXUAL', 'MISCONDUCT', 'INSULTS'].map((type) => `${type} HIGH HIGH`),
    'PROMPT_ATTACK HIGH NONE',
  ]);
  // The Standard tier would need a cross-Region profile, and an export would block a new version.
  expect(ContentFiltersTierConfig).toBeUndefined();
  const { Outputs } = prod.templates.find((template) => template.Outputs?.GuardrailVersion);
  expect(Outputs.GuardrailVersion).toEqual({
    Value: { 'Fn::GetAtt': [prod.one('Bedrock::GuardrailVersion').id, 'Version'] },
  });
});
