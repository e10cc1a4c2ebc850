import { fork } from 'node:child_process';
import { join } from 'node:path';
import { atEnd } from '../support/cleanup';

/** Runs an assembly's built Lambdas, each in processes of its own that sign their calls with its role's name. */
export class Functions {
  processes = [];
  invocations = [];
  logs = '';
  /** Variables to add to a function, by its name. */
  variables = {};
  timeoutOf = (lambda) => lambda.Timeout;

  constructor(assembly) {
    this.assembly = assembly;
    atEnd(() => this.stop());
  }

  stop(isWanted = () => true) {
    for (const { child } of this.processes.filter(isWanted)) child.kill('SIGKILL');
    this.processes = this.processes.filter((running) => !isWanted(running));
  }

  configure(name, variables) {
    this.variables[name] = variables;
    this.stop(({ lambda }) => lambda.ref === name);
  }

  async invoke(nameOrArn, event) {
    const lambda = this.assembly.one('Lambda::Function', ({ ref, arn }) => [ref, arn].includes(nameOrArn));
    const running = this.processes.find((each) => each.lambda === lambda && !each.busy) ?? this.start(lambda);
    const { child } = running;
    const timeoutMs = this.timeoutOf(lambda) * 1000;
    this.invocations.push({ id: lambda.id, event });
    running.busy = true;
    const timer = setTimeout(() => child.kill('SIGKILL'), timeoutMs);
    const { result, error } = await new Promise((resolve) => {
      running.settle = resolve;
      child.send({ event, endsAt: Date.now() + timeoutMs });
    });
    clearTimeout(timer);
    running.busy = false;
    if (error) throw Object.assign(new Error(error.message), error);
    return result;
  }

  start(lambda) {
    const env = {
      ...Object.fromEntries(Object.entries(process.env).filter(([name]) => name.startsWith('AWS_'))),
      ...lambda.Environment?.Variables,
      ...this.variables[lambda.ref],
      AWS_ACCESS_KEY_ID: lambda.Role.split('/').at(-1),
      LAMBDA_TASK_ROOT: this.assembly.codeOf(lambda),
    };
    const child = fork(join(__dirname, 'lambda-process.js'), {
      env,
      cwd: env.LAMBDA_TASK_ROOT,
      silent: true,
      execArgv: [],
    });
    const running = { lambda, child };
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (text) => {
        this.logs += text;
      });
    }
    child.on('message', (outcome) => running.settle(outcome));
    child.on('exit', () => {
      this.stop((each) => each === running);
      running.settle({ error: { name: 'Runtime.ExitError', message: 'the process ended' } });
    });
    this.processes.push(running);
    return running;
  }
}
