import { InvokeCommand, LambdaClient } from '@aws-sdk/client-lambda';
import type { SourceOfType } from '../../core/config/facts-schema';
import type { Source } from '../../core/facts/truth/resolve';
import { parseJson, valueAt } from '../../core/values';
import { regionOfArn } from './arn';
import { SERVICE_CLIENT_OPTIONS } from './service-client';

export function lambdaSource(config: SourceOfType<'lambda'>, defaultRegion: string | undefined): Source {
  const region = regionOfArn(config.function) ?? config.region ?? defaultRegion;
  const client = new LambdaClient({ ...SERVICE_CLIENT_OPTIONS, region });
  return async (request, abortSignal) => {
    const command = new InvokeCommand({ FunctionName: config.function, Payload: Buffer.from(JSON.stringify(request)) });
    const { Payload, FunctionError } = await client.send(command, { abortSignal });
    const reply = parseJson(Payload?.transformToString() ?? '');
    if (FunctionError) throw new Error(`the function failed: ${valueAt(reply, 'errorMessage') ?? FunctionError}`);
    return reply;
  };
}
