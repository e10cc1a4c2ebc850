import { Duration, Stack } from 'aws-cdk-lib';
import { MathExpression, TreatMissingData } from 'aws-cdk-lib/aws-cloudwatch';
import { Role, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import type { IFunction } from 'aws-cdk-lib/aws-lambda';
import { ContextAttribute, Schedule, type ScheduleExpression, ScheduleTargetInput } from 'aws-cdk-lib/aws-scheduler';
import { StepFunctionsStartExecution } from 'aws-cdk-lib/aws-scheduler-targets';
import { StateMachine } from 'aws-cdk-lib/aws-stepfunctions';
import { Construct } from 'constructs';
import type * as z from 'zod';
import type { startInput } from '../../lambdas/contracts';
import type { Workflow } from '../../statemachines/workflow';
import { shortHash } from '../core/values';
import { acknowledge, acknowledgeWildcards } from './acknowledge';
import type { Alerts } from './alerts';

export interface ScheduledWorkflowsProps {
  /** Starts the name of each machine and alarm. */
  readonly name: string;
  readonly alerts: Alerts;
  readonly handlers: readonly IFunction[];
  /** Ends the text of each alarm. */
  readonly contact?: string;
}

const LONGEST_MACHINE_NAME = 80;

/** State machines on schedules. They share their roles, and each opens a ticket when an execution fails. */
export class ScheduledWorkflows extends Construct {
  private readonly machineRole: Role;
  private readonly schedulerRole: Role;

  constructor(
    scope: Construct,
    id: string,
    private readonly props: ScheduledWorkflowsProps,
  ) {
    super(scope, id);
    const ownAccount = { conditions: { StringEquals: { 'aws:SourceAccount': Stack.of(this).account } } };
    this.machineRole = new Role(this, 'MachineRole', { assumedBy: new ServicePrincipal('states.amazonaws.com') });
    this.schedulerRole = new Role(this, 'SchedulerRole', {
      assumedBy: new ServicePrincipal('scheduler.amazonaws.com', ownAccount),
    });
    const versions = props.handlers.flatMap((handler) => handler.resourceArnsForGrantInvoke);
    acknowledgeWildcards(this.machineRole, versions, "CDK's grant covers the versions of the one function.");
  }

  /** Known in advance, so that a handler's policy can name the machine that calls the handler. */
  machineName(id: string): string {
    const name = `${this.props.name}-${id}`;
    return name.length <= LONGEST_MACHINE_NAME
      ? name
      : `${name.slice(0, LONGEST_MACHINE_NAME - 17)}-${shortHash(name)}`;
  }

  add(id: string, schedule: ScheduleExpression, define: (scope: Construct) => Workflow): StateMachine {
    const { name, alerts, contact = '' } = this.props;
    const scope = new Construct(this, id);
    const machine = new StateMachine(scope, 'Machine', {
      ...define(scope),
      stateMachineName: this.machineName(id),
      role: this.machineRole,
    });
    acknowledge(machine, 'SF1', 'A Standard machine keeps 90 days of history, and its handlers log each step.');
    acknowledge(
      machine,
      'SF2',
      "Tracing would pass our sampling decision to the agent, and change what the agent's own traces keep.",
    );

    const input: z.input<typeof startInput> = { scheduled_time: ContextAttribute.scheduledTime };
    new Schedule(scope, 'Schedule', {
      schedule,
      description: `Starts ${this.machineName(id)}.`,
      target: new StepFunctionsStartExecution(machine, {
        input: ScheduleTargetInput.fromObject(input),
        role: this.schedulerRole,
        deadLetterQueue: alerts.deadLetters,
        // The default of 24 hours would start windows long after their time.
        maxEventAge: Duration.minutes(10),
        retryAttempts: 5,
      }),
    });

    const usingMetrics = { failed: machine.metricFailed(), timedOut: machine.metricTimedOut() };
    const failures = new MathExpression({ expression: 'failed + timedOut', usingMetrics, period: Duration.hours(1) });
    alerts.openTicketOn(
      failures.createAlarm(scope, 'Failed', {
        alarmName: `${name}-${id}-failed`,
        alarmDescription:
          `An execution of ${this.machineName(id)} failed or timed out. Its history has the cause. ${contact}`.trim(),
        threshold: 1,
        evaluationPeriods: 1,
        treatMissingData: TreatMissingData.NOT_BREACHING,
      }),
    );
    return machine;
  }
}
