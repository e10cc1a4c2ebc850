import { gunzipSync } from 'node:zlib';
import { ACCOUNT, ServiceError } from './aws';
import { jsonReply } from './http';

export class CloudWatch {
  points = [];

  handle({ operation, headers, bytes, needs }) {
    const { Namespace, MetricData } = JSON.parse(
      String(headers['content-encoding'] === 'gzip' ? gunzipSync(bytes) : bytes),
    );
    needs(`cloudwatch:${operation}`, '*', { 'cloudwatch:namespace': Namespace });
    const isValid = ({ Value, Dimensions }) =>
      Number.isFinite(Value) &&
      Dimensions.length <= 30 &&
      Dimensions.every((each) => /^[!-~]{1,255}$/.test(each.Value));
    if (Namespace.startsWith('AWS/') || MetricData.length > 1000 || !MetricData.every(isValid)) {
      throw new ServiceError('InvalidParameterValueException', 'a datum is not valid');
    }
    this.points.push(...MetricData.map((datum) => ({ Namespace, ...datum })));
    return jsonReply({});
  }

  /** The values that an alarm of a template reads: only a metric with exactly its dimensions counts. */
  valuesSeenBy({ Namespace, MetricName, Dimensions }) {
    const identity = (dimensions) =>
      dimensions
        .map(({ Name, Value }) => `${Name}=${Value}`)
        .sort()
        .join();
    return this.points
      .filter((point) => point.Namespace === Namespace && point.MetricName === MetricName)
      .filter((point) => identity(point.Dimensions) === identity(Dimensions))
      .map((point) => point.Value);
  }
}

export class StepFunctions {
  statuses = new Map();

  handle({ operation, json: { executionArn }, needs }) {
    needs(`states:${operation}`, executionArn);
    if (!this.statuses.has(executionArn)) throw new ServiceError('ExecutionDoesNotExist', executionArn);
    return jsonReply({ executionArn, status: this.statuses.get(executionArn) });
  }
}

export class SecretsManager {
  constructor(secrets = {}) {
    this.secrets = secrets;
  }

  handle({ operation, region, json: { SecretId }, needs }) {
    needs(`secretsmanager:${operation}`, `arn:aws:secretsmanager:${region}:${ACCOUNT}:secret:${SecretId}-AbC123`);
    if (!(SecretId in this.secrets))
      throw new ServiceError('ResourceNotFoundException', "Secrets Manager can't find the specified secret.");
    return jsonReply({ SecretString: this.secrets[SecretId] });
  }
}

/** The access key that it hands out is the role's name, so later calls show who made them. */
export class Sts {
  assumed = [];

  handle({ bytes, needs }) {
    const form = Object.fromEntries(new URLSearchParams(String(bytes)));
    needs(`sts:${form.Action}`, form.RoleArn);
    if (!/^[\w+=,.@-]{2,64}$/.test(form.RoleSessionName)) throw new ServiceError('ValidationError', 'roleSessionName');
    this.assumed.push(form);
    const expiry = new Date(Date.now() + 3_600_000).toISOString();
    const keys = `<AccessKeyId>${form.RoleArn.split('/').at(-1)}</AccessKeyId><SecretAccessKey>s</SecretAccessKey><SessionToken>t</SessionToken>`;
    return {
      body: `<AssumeRoleResponse><AssumeRoleResult><Credentials>${keys}<Expiration>${expiry}</Expiration></Credentials></AssumeRoleResult></AssumeRoleResponse>`,
    };
  }
}

/** `invoke(name, event)` gives the function's result. What it throws comes back inside HTTP 200, as on AWS. */
export class Lambda {
  constructor(invoke) {
    this.invoke = invoke;
  }

  async handle({ url, region, json, bytes, needs }) {
    const name = decodeURIComponent(url.pathname.split('/')[3]);
    needs(
      'lambda:InvokeFunction',
      name.startsWith('arn:') ? name : `arn:aws:lambda:${region}:${ACCOUNT}:function:${name}`,
    );
    if (bytes.length > 6 * 1024 * 1024) throw new ServiceError('RequestTooLargeException', 'over 6 MB', 413);
    try {
      return jsonReply((await this.invoke(name, json)) ?? null);
    } catch (error) {
      if (error instanceof ServiceError) throw error;
      return jsonReply({ errorType: error.name, errorMessage: error.message }, 200, {
        'x-amz-function-error': 'Unhandled',
      });
    }
  }
}

/** AgentCore Runtime, in front of `agent(request)`. It takes IAM, or else only the given bearer token. */
export class AgentCore {
  invocations = [];
  openSessions = new Set();

  constructor(agent, bearerToken) {
    Object.assign(this, { agent, bearerToken });
  }

  handle(request, response) {
    const [, , arn, action] = request.url.pathname.split('/').map(decodeURIComponent);
    const qualifier = request.url.searchParams.get('qualifier') ?? 'DEFAULT';
    const session = request.headers['x-amzn-bedrock-agentcore-runtime-session-id'] ?? '';
    const isInvocation = action === 'invocations';
    if (this.bearerToken ? request.headers.authorization !== `Bearer ${this.bearerToken}` : !request.principal) {
      throw new ServiceError('AccessDeniedException', 'Authorization method mismatch', 403);
    }
    for (const resource of this.bearerToken ? [] : [arn, `${arn}/runtime-endpoint/${qualifier}`]) {
      request.needs(`bedrock-agentcore:${isInvocation ? 'InvokeAgentRuntime' : 'StopRuntimeSession'}`, resource);
    }
    if (session.length < 33 || session.length > 256) throw new ServiceError('ValidationException', 'runtimeSessionId');
    if (!isInvocation) {
      if (this.openSessions.delete(`${qualifier} ${session}`)) return jsonReply({});
      throw new ServiceError('ResourceNotFoundException', 'no such session', 404);
    }
    this.openSessions.add(`${qualifier} ${session}`);
    this.invocations.push({ ...request, arn, qualifier, session });
    return this.agent(request, response);
  }
}
