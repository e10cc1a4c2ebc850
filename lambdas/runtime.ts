import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Logger } from '@aws-lambda-powertools/logger';
import { S3Store } from '../lib/adapters/aws/s3-store';
import type { VariableName } from './contracts';

export interface LambdaContext {
  readonly awsRequestId: string;
  getRemainingTimeInMillis(): number;
}

export function variable(name: VariableName | 'LAMBDA_TASK_ROOT'): string {
  const value = process.env[name];
  if (!value) throw new Error(`The variable ${name} is not set.`);
  return value;
}

export function bundlePath(file: string): string {
  return join(variable('LAMBDA_TASK_ROOT'), file);
}

export function readBundled<T>(file: string): T {
  return JSON.parse(readFileSync(bundlePath(file), 'utf8'));
}

/** The time by which work must stop, to leave `marginSeconds` of the invocation. */
export function endOfInvocation(context: LambdaContext, marginSeconds: number): Date {
  return new Date(Date.now() + context.getRemainingTimeInMillis() - marginSeconds * 1000);
}

/** Logs carry ids and counts. They never carry a question or an answer, which have a retention of their own. */
export const logger: Logger = new Logger({ serviceName: 'ninefold' });

export const store: S3Store = new S3Store(variable('NINEFOLD_BUCKET'));
