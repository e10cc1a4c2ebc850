import { GetSecretValueCommand, SecretsManagerClient } from '@aws-sdk/client-secrets-manager';
import { InputError, messageOf } from '../../core/errors';
import { regionOfArn } from './arn';

export async function readSecret(id: string, region?: string): Promise<string> {
  const client = new SecretsManagerClient({ region: regionOfArn(id) ?? region });
  try {
    const { SecretString } = await client.send(new GetSecretValueCommand({ SecretId: id }));
    if (SecretString === undefined) throw new Error('it holds bytes, not text');
    return SecretString;
  } catch (cause) {
    const Failure = (cause as Error).name === 'ResourceNotFoundException' ? InputError : Error;
    throw new Failure(`The secret ${id} cannot be read: ${messageOf(cause)}`, { cause });
  } finally {
    client.destroy();
  }
}
