import { Annotations, ArnFormat, Duration, Stack } from 'aws-cdk-lib';
import type { Metric } from 'aws-cdk-lib/aws-cloudwatch';
import type { IGrantable, IPrincipal, IRole } from 'aws-cdk-lib/aws-iam';
import { ScheduleExpression } from 'aws-cdk-lib/aws-scheduler';
import type { StateMachine } from 'aws-cdk-lib/aws-stepfunctions';
import { Construct } from 'constructs';
import { BUNDLE_FILES, type BundledSuite } from '../../lambdas/contracts';
import { evaluationWorkflow } from '../../statemachines/evaluation';
import { canaryWarnings } from '../core/canary/slice';
import { WINDOW_MINUTES } from '../core/canary/slots';
import { InputError } from '../core/errors';
import { METRIC_NAMESPACE, type MetricName } from '../core/metrics/metrics';
import { type Contract, contractWarnings } from '../core/run/contract';
import { fanOutOf } from '../core/run/fan-out';
import { PREFIX, runKeys, type ScheduledKind } from '../core/store/keys';
import { suggestion } from '../core/validation/suggest';
import type { Alerts } from './alerts';
import { writeJson } from './bundle';
import type { DeployedSuite, Deployment } from './deployment';
import { createLogGroup, HandlerFunction, LONGEST_INVOCATION, type Network } from './handler-function';
import { allow } from './permissions';
import type { RunArchive } from './run-archive';
import { ScheduledWorkflows } from './scheduled-workflows';
import { allowSources } from './source-access';
import { contactOf, SuiteAlarms } from './suite-alarms';
import { allowTarget } from './target-access';
import { addModules, portableSuite } from './user-modules';

export interface SuiteMonitorProps {
  readonly deployment: Deployment;
  /** The name of one of the deployment's suites. */
  readonly suite: string;
  readonly archive: RunArchive;
  readonly alerts: Alerts;
  /** @default the Lambdas run outside any VPC */
  readonly network?: Network;
}

type Handlers = Record<'plan' | 'evaluate' | 'summarise', HandlerFunction>;

function findSuite({ deployment, suite }: SuiteMonitorProps): DeployedSuite {
  const deployed = deployment.suites.find((candidate) => candidate.suite.name === suite);
  if (deployed) return deployed;
  const names = deployment.suites.map((candidate) => candidate.suite.name);
  throw new InputError(`No scheduled suite is named "${suite}". ${suggestion(suite, names)}`);
}

/** One suite's canary and daily run, with their alarms. Grant to it whatever your own evaluators need. */
export class SuiteMonitor extends Construct implements IGrantable {
  /** The role that calls the agent. A role that an identity assumes must trust it. */
  readonly role: IRole;
  readonly grantPrincipal: IPrincipal;
  readonly machines: Partial<Record<ScheduledKind, StateMachine>> = {};
  private readonly alarms: SuiteAlarms;

  constructor(
    scope: Construct,
    id: string,
    private readonly props: SuiteMonitorProps,
  ) {
    super(scope, id);
    const { deployment, alerts } = props;
    const deployed = findSuite(props);
    const { suite } = deployed;
    const handlers = this.createHandlers(deployed);
    this.role = handlers.evaluate.role;
    this.grantPrincipal = this.role;
    this.grantStore(handlers);
    allowTarget(this.role, suite, deployment.config.aws);
    allowSources(this.role, suite, deployment.config.aws);
    allow(
      handlers.summarise.role,
      ['cloudwatch:PutMetricData'],
      ['*'],
      'Metrics have no ARN. The namespace is the limit.',
      {
        StringEquals: { 'cloudwatch:namespace': METRIC_NAMESPACE },
      },
    );
    this.schedule(deployed, handlers);
    this.alarms = new SuiteAlarms(this, 'Alarms', { deploymentName: deployment.name, suite, alerts });

    const warnings = [
      ...contractWarnings(deployed),
      ...(suite.canary.enabled ? canaryWarnings(suite, deployed.golden.cases) : []),
    ];
    for (const warning of warnings) Annotations.of(this).addInfo(warning);
  }

  /** One of the metrics that the suite's runs publish. */
  metric(name: MetricName, kind: ScheduledKind = 'canary'): Metric {
    return this.alarms.metric(name, kind);
  }

  private createHandlers(deployed: DeployedSuite): Handlers {
    const { deployment, archive, network } = this.props;
    const { golden, evaluators, concurrency } = deployed;
    const suite = portableSuite(deployed);
    const contract: Contract = { suite, golden, evaluators, concurrency };
    const bundled: BundledSuite = {
      suite,
      prices: deployment.config.prices,
      callsAtOnce: fanOutOf(concurrency).perLane,
      variablesSecret: deployment.config.aws.variables_secret,
    };
    const variables = { NINEFOLD_BUCKET: archive.bucket.bucketName, NINEFOLD_DEPLOYMENT: deployment.name };
    const shared = { network, variables, logGroup: createLogGroup(this) };
    return {
      plan: new HandlerFunction(this, 'Plan', {
        ...shared,
        entry: require.resolve('../../lambdas/plan'),
        timeout: Duration.minutes(2),
        addFiles: (folder) => writeJson(folder, BUNDLE_FILES.contract, contract),
      }),
      evaluate: new HandlerFunction(this, 'Evaluate', {
        ...shared,
        entry: require.resolve('../../lambdas/evaluate'),
        timeout: LONGEST_INVOCATION,
        addFiles(folder) {
          writeJson(folder, BUNDLE_FILES.suite, bundled);
          addModules(folder, deployed);
        },
      }),
      summarise: new HandlerFunction(this, 'Summarise', {
        ...shared,
        entry: require.resolve('../../lambdas/summarise'),
        timeout: LONGEST_INVOCATION,
      }),
    };
  }

  /** Each role reaches only this suite's keys. The one that runs users' code cannot write a verdict. */
  private grantStore({ plan, evaluate, summarise }: Handlers): void {
    const { archive, suite } = this.props;
    const keys = runKeys(`${suite}.*`);
    const under = (...prefixes: string[]): string[] => prefixes.map((prefix) => `${prefix}*`);
    const verdicts = `${PREFIX.verdicts}${suite}/`;
    archive.grantRead(plan.role, [keys.plan, keys.summary, ...under(keys.claims)]);
    archive.grantAdd(plan.role, [keys.plan, ...under(keys.claims, keys.cases)]);
    archive.grantRead(evaluate.role, [keys.plan, ...under(keys.cases, keys.results)]);
    archive.grantAdd(evaluate.role, under(keys.results, keys.attempts));
    archive.grantRead(summarise.role, [
      keys.plan,
      keys.summary,
      keys.published,
      ...under(keys.cases, keys.results, verdicts),
    ]);
    archive.grantAdd(summarise.role, [
      keys.summary,
      keys.published,
      ...under(keys.scores, keys.results, verdicts, PREFIX.journal),
    ]);
  }

  private schedule({ suite, concurrency }: DeployedSuite, { plan, evaluate, summarise }: Handlers): void {
    const { deployment, alerts } = this.props;
    const functions = { plan: plan.function, evaluate: evaluate.function, summarise: summarise.function };
    const workflows = new ScheduledWorkflows(this, 'Workflows', {
      name: `${deployment.name}-${suite.name}`,
      alerts,
      handlers: Object.values(functions),
      contact: contactOf(suite),
    });
    const [hour, minute] = suite.daily.at.split(':').map((part) => String(Number(part)));
    const times = { canary: { minute: `0/${WINDOW_MINUTES}` }, daily: { hour, minute } };
    const steps = { ...functions, lanes: fanOutOf(concurrency).lanes };

    for (const kind of (['canary', 'daily'] as const).filter((candidate) => suite[candidate].enabled)) {
      const schedule = ScheduleExpression.cron(times[kind]);
      this.machines[kind] = workflows.add(kind, schedule, (scope) => evaluationWorkflow(scope, kind, steps));
      const executions = Stack.of(this).formatArn({
        service: 'states',
        resource: 'execution',
        resourceName: `${workflows.machineName(kind)}:*`,
        arnFormat: ArnFormat.COLON_RESOURCE_NAME,
      });
      allow(plan.role, ['states:DescribeExecution'], [executions], 'Any execution of this machine may hold a slot.');
    }
  }
}
