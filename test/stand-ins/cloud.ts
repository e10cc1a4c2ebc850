import { randomUUID } from 'node:crypto';
import { StateMachine } from 'aws-local-stepfunctions';
import { startAws } from './aws';
import { Functions } from './functions';
import { isAllowed } from './iam';
import { S3 } from './s3';
import { CloudWatch, Lambda, StepFunctions } from './small-services';

// The interpreter is written for Node 22.
Promise.withResolvers ??= () => {
  const resolvers = {};
  resolvers.promise = new Promise((resolve, reject) => Object.assign(resolvers, { resolve, reject }));
  return resolvers;
};

const TASKS = ['Plan', 'Evaluate', 'Summarise', 'Load'];
const PAYLOAD_LIMIT = 256 * 1024;

/** The machine whose name ends so, and what its schedule would start it with at that time. */
export function scheduledStart(assembly, ending, time) {
  const machine = assembly.one('StepFunctions::StateMachine', ({ StateMachineName }) =>
    StateMachineName.endsWith(ending),
  );
  const { Target } = assembly.one('Scheduler::Schedule', (schedule) => schedule.Target.Arn === machine.arn);
  return {
    machine,
    schedulerRole: Target.RoleArn,
    input: Target.Input.replace('<aws.scheduler.scheduled-time>', time),
  };
}

/** A synthesized deployment, running on loopback. Every call is checked against the synthesized role that makes it. */
export async function startCloud(assembly, services = {}) {
  const functions = new Functions(assembly);
  const s3 = Object.assign(services.s3 ?? new S3(), {
    keyArn:
      assembly.one('S3::Bucket').BucketEncryption.ServerSideEncryptionConfiguration[0].ServerSideEncryptionByDefault
        .KMSMasterKeyID,
  });
  const lambda = new Lambda((name, event) => functions.invoke(name, event));
  const aws = await startAws({ monitoring: new CloudWatch(), states: new StepFunctions(), lambda, ...services, s3 });
  const ownRoles = assembly.all('IAM::Role').map((role) => role.ref);
  const may = (role, action, resource, context) =>
    isAllowed(assembly.statementsOf(role), { action, resource, context });
  // A role that an identity assumes is the user's, and so is its policy.
  aws.isAllowed = ({ principal, action, resource, context }) =>
    ownRoles.includes(principal) ? may(principal, action, resource, context) : principal.startsWith('theirs-');

  const cloud = {
    aws,
    functions,
    may,
    /** May throw, to fail a task before its function is reached. */
    beforeTask: () => {},
    async start(ending, time = '2026-01-02T12:00:00Z') {
      const { machine, schedulerRole, input } = scheduledStart(assembly, ending, time);
      if (!may(schedulerRole, 'states:StartExecution', machine.arn))
        throw new Error('the schedule may not start its machine');
      const Id = `${machine.arn.replace(':stateMachine:', ':execution:')}:${randomUUID()}`;
      const task =
        (name) =>
        async ({ FunctionName, Payload }) => {
          if (!may(machine.RoleArn, 'lambda:InvokeFunction', FunctionName))
            throw new Error('the machine may not call its function');
          await cloud.beforeTask(name, Payload);
          const output = { Payload: await functions.invoke(FunctionName, Payload) };
          if (JSON.stringify([Payload, output]).length > PAYLOAD_LIMIT) throw new Error('States.DataLimitExceeded');
          return output;
        };
      const byTask = (make) => Object.fromEntries(TASKS.map((name) => [name, make(name)]));
      const overrides = { taskResourceLocalHandlers: byTask(task), retryIntervalOverrides: byTask(() => 1) };
      aws.states.statuses.set(Id, 'RUNNING');
      // The interpreter leaves the machine's timeout running after a failure, which would hold the process open.
      const { TimeoutSeconds: _, ...definition } = JSON.parse(machine.DefinitionString);
      try {
        return await new StateMachine(definition).run(JSON.parse(input), { overrides, context: { Execution: { Id } } })
          .result;
      } finally {
        aws.states.statuses.set(Id, 'SUCCEEDED');
      }
    },
  };
  return cloud;
}
