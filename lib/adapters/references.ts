import { type Reference, variableValue } from '../core/config/references';
import { Secrets } from '../core/config/secrets';
import { InputError } from '../core/errors';
import { asText, isObject, parseJson } from '../core/values';

export interface SecretSources {
  /** Where secrets that are named without an ARN live. */
  readonly region?: string;
  /** A JSON secret that stands in for the environment's variables. */
  readonly variablesSecret?: string;
}

/** Reads each secret once. Make a new one for each run, so that a rotated secret is seen. */
export function createSecrets({ region, variablesSecret }: SecretSources = {}): Secrets {
  const texts = new Map<string, Promise<string>>();
  const textOf = (id: string): Promise<string> => {
    const text = texts.get(id) ?? import('./aws/secrets-manager').then(({ readSecret }) => readSecret(id, region));
    texts.set(id, text);
    return text;
  };
  const fieldOf = async (id: string, key: string, fallback?: string): Promise<string> => {
    const fields = parseJson(await textOf(id));
    const value = (isObject(fields) ? fields[key] : undefined) ?? fallback;
    if (value !== undefined) return asText(value);
    throw new InputError(`The secret ${id} has no key "${key}". Store it as a JSON object with that key.`);
  };

  return new Secrets(async (reference: Reference): Promise<string> => {
    if (reference.kind === 'secret') return reference.key ? fieldOf(reference.id, reference.key) : textOf(reference.id);
    if (variablesSecret) return fieldOf(variablesSecret, reference.name, reference.fallback);
    return variableValue(reference, process.env);
  });
}
