import { messageOf } from '../../core/errors';
import { retryAfterMs } from '../../core/run/backoff';
import { AgentError, TryLater } from '../../core/run/target';

interface ServiceError extends Error {
  readonly $fault?: 'client' | 'server';
  readonly $metadata?: { readonly httpStatusCode?: number };
  readonly $response?: { readonly headers?: Record<string, string> };
}

const BUSY = /^(Throttling|TooManyRequests|ServiceQuotaExceeded|RetryableConflict|Conflict|ModelNotReady)/;
const OUR_REQUEST =
  /^(AccessDenied|Unauthorized|UnrecognizedClient|ExpiredToken|InvalidSignature|Validation|InvalidRequestContent|RequestTooLarge)/;

/** Says whose failure an SDK error from a call to an agent is. */
export function failureOfCall(error: unknown): Error {
  if (error instanceof AgentError) return error;
  const { name, $fault, $metadata, $response } = error as ServiceError;
  const status = $metadata?.httpStatusCode;
  const message = `${name}: ${messageOf(error)}`;
  const wait = retryAfterMs($response?.headers?.['retry-after']);
  if (BUSY.test(name) || status === 429) return new TryLater(new Error(`throttled with ${message}`), wait);
  if (OUR_REQUEST.test(name) || status === 401 || status === 403)
    return new Error(`our call was refused with ${message}`);
  // The SDK retries a fault of the service or the network for the agent's real users too.
  const isPassing = $fault === 'server' || (status === undefined && $fault === undefined);
  return isPassing ? new TryLater(new AgentError(message), wait) : new AgentError(message);
}

export function rethrowAsFailure(error: unknown): never {
  throw failureOfCall(error);
}
