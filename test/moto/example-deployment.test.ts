import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { request as forward } from 'node:http';
import { join } from 'node:path';
import { CloudWatchClient, GetMetricStatisticsCommand } from '@aws-sdk/client-cloudwatch';
import { CreateBucketCommand, S3Client } from '@aws-sdk/client-s3';
import {
  CreateStateMachineCommand,
  DescribeExecutionCommand,
  SFNClient,
  StartExecutionCommand,
} from '@aws-sdk/client-sfn';
import { scheduledStart } from '../stand-ins/cloud';
import { Functions } from '../stand-ins/functions';
import { serve } from '../stand-ins/http';
import { Lambda } from '../stand-ins/small-services';
import { synthesize } from '../support/assembly';
import { deployedReports, localReports } from '../support/bad-refresh';
import { atEnd } from '../support/cleanup';
import { until } from '../support/project';
import { PYTHON } from './python';

/** moto's own Lambda only echoes its input, so a front door runs the built bundles and passes all else to moto. */
async function startMoto(functions) {
  const reserved = await serve(() => ({}));
  reserved.close();
  const lambda = new Lambda((name, event) => functions.invoke(name, event));
  const front = await serve((request, response) => {
    const { method, url, headers, bytes } = request;
    if (url.pathname.startsWith('/2015-03-31/functions/')) return lambda.handle({ ...request, needs() {} });
    forward(`${reserved.url}${url.pathname}${url.search}`, { method, headers }, (reply) =>
      reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
    )
      .on('error', () => response.destroy())
      .end(bytes);
  });
  process.env.AWS_ENDPOINT_URL = front.url;
  const env = { ...process.env, MOTO_PORT: String(front.port) };
  const moto = spawn(PYTHON, [join(__dirname, 'launch.py'), '-H', '127.0.0.1', '-p', String(reserved.port)], {
    env,
    stdio: 'ignore',
  });
  atEnd(() => moto.kill('SIGKILL'));
  const body = JSON.stringify({ stepfunctions: { execute_state_machine: true }, lambda: { use_docker: false } });
  const configure = () =>
    fetch(`${reserved.url}/moto-api/config`, { method: 'POST', headers: { 'content-type': 'application/json' }, body });
  await until(() =>
    configure().then(
      ({ ok }) => ok,
      () => false,
    ),
  );
}

it("on moto, the built bundles reach the local run's verdicts and raise the paging metric", async () => {
  const assembly = await synthesize({ env: 'dev' });
  const functions = new Functions(assembly);
  await startMoto(functions);
  await new S3Client().send(new CreateBucketCommand({ Bucket: assembly.one('S3::Bucket').ref }));
  const states = new SFNClient();
  for (const { StateMachineName: name, DefinitionString: definition, RoleArn: roleArn } of assembly.all(
    'StepFunctions::StateMachine',
  )) {
    await states.send(new CreateStateMachineCommand({ name, definition, roleArn }));
  }

  const reports = await deployedReports(functions, async (ending, time) => {
    const { machine, input } = scheduledStart(assembly, ending, time);
    const { executionArn } = await states.send(
      new StartExecutionCommand({ stateMachineArn: machine.arn, name: randomUUID(), input }),
    );
    const describe = () => states.send(new DescribeExecutionCommand({ executionArn }));
    await until(async () => (await describe()).status !== 'RUNNING');
    const execution = await describe();
    expect(execution).toMatchObject({ status: 'SUCCEEDED' });
    return JSON.parse(execution.output);
  });
  expect(reports).toEqual(await localReports());

  const highest = async (alarm) => {
    const { Namespace, MetricName, Dimensions, Statistic, Period } = assembly.alarm(alarm);
    const span = { StartTime: new Date(Date.now() - 3_600_000), EndTime: new Date(Date.now() + 600_000) };
    const command = new GetMetricStatisticsCommand({
      Namespace,
      MetricName,
      Dimensions,
      Period,
      Statistics: [Statistic],
      ...span,
    });
    return Math.max(...(await new CloudWatchClient().send(command)).Datapoints.map((point) => point[Statistic]));
  };
  expect([await highest('performance-agent-page'), await highest('account-resolver-page')]).toEqual([3, 0]);
});
