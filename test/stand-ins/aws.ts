import { jsonReply, serve } from './http';

export const ACCOUNT = '123456789012';

export class ServiceError extends Error {
  constructor(name, message, status = 400) {
    super(message);
    Object.assign(this, { name, status });
  }
}

function errorReply(service, { name, message, status }) {
  if (service === 's3') return { status, body: `<Error><Code>${name}</Code><Message>${message}</Message></Error>` };
  if (service === 'sts')
    return {
      status,
      body: `<ErrorResponse><Error><Code>${name}</Code><Message>${message}</Message></Error></ErrorResponse>`,
    };
  return jsonReply({ __type: name, message }, status, { 'x-amzn-errortype': name });
}

/**
 * One loopback endpoint for the given services, which the SDK's clients are pointed at. Each service calls
 * `request.needs(action, resource)` for what IAM would check.
 */
export async function startAws(services, { create, variable = 'AWS_ENDPOINT_URL' } = {}) {
  const aws = { ...services, calls: [], denied: [], isAllowed: () => true, failure: () => undefined };
  const server = await serve(async (request, response) => {
    const [, principal, region, service = 'bedrock-agentcore'] =
      /Credential=([^/]+)\/\d+\/([^/]+)\/([^/]+)/.exec(request.headers.authorization) ?? [];
    const needs = (action, resource, context = {}) => {
      const call = { principal, action, resource, context };
      aws.calls.push(call);
      if (!aws.isAllowed(call)) {
        aws.denied.push(call);
        throw new ServiceError(
          ['s3', 'sts'].includes(service) ? 'AccessDenied' : 'AccessDeniedException',
          `${action} on ${resource}`,
          403,
        );
      }
      const failure = aws.failure(call);
      if (failure) throw failure;
    };
    const operation = request.headers['x-amz-target']?.split('.').at(-1);
    try {
      return await aws[service].handle({ ...request, principal, region, operation, needs }, response);
    } catch (error) {
      if (error instanceof ServiceError) return errorReply(service, error);
      throw error;
    }
  }, create);
  process.env[variable] = server.url;
  return Object.assign(aws, { url: server.url, requests: server.requests });
}
