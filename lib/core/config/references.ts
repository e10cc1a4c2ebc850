import { InputError } from '../errors';
import { mapStrings } from '../values';

export type Reference =
  | { readonly kind: 'variable'; readonly name: string; readonly fallback?: string }
  | { readonly kind: 'secret'; readonly id: string; readonly key?: string };

/** Values under these keys may be credentials. Their references are resolved only at the moment of use. */
export const CREDENTIAL_KEYS: readonly PropertyKey[] = [
  'url',
  'headers',
  'body',
  'bearer_token',
  'oauth',
  'external_id',
  'session_attributes',
  'options',
  'https',
];

/** A header or query parameter with such a name holds a credential. */
export const CREDENTIAL_NAME = /auth|api[-_]?key|^key$|access[-_]?key|token$|secret|cookie|password|signature/i;

// `$${` is an escape, and `${{` is a dollar sign before a placeholder.
const REFERENCE = /\$\$\{|\$\{(?!\{)([^}]*)\}/g;

function parseReference(inner: string): Reference {
  const secret = /^secretsmanager:([^#\s]+)(?:#(.+))?$/.exec(inner);
  if (secret?.[1]) return { kind: 'secret', id: secret[1], key: secret[2] };
  const variable = /^([A-Za-z_]\w*)(?::-(.*))?$/.exec(inner);
  if (variable?.[1]) return { kind: 'variable', name: variable[1], fallback: variable[2] };
  const forms = '${NAME}, ${NAME:-default} or ${secretsmanager:SECRET#key}, and $${ for the characters themselves';
  throw new InputError(`\${${inner}} is not a reference. Write ${forms}.`);
}

export function replaceReferences(text: string, resolve: (reference: Reference) => string): string {
  return text.replace(REFERENCE, (_, inner?: string) => (inner === undefined ? '${' : resolve(parseReference(inner))));
}

export function referencesIn(value: unknown): Reference[] {
  const found: Reference[] = [];
  mapStrings(value, (text) => replaceReferences(text, (reference) => String(found.push(reference))));
  return found;
}

export function variableValue(
  { name, fallback }: Extract<Reference, { kind: 'variable' }>,
  variables: Readonly<Record<string, string | undefined>>,
): string {
  const value = variables[name] || fallback;
  if (value !== undefined) return value;
  throw new InputError(`the environment variable ${name} is not set. Set it, or write \${${name}:-default}.`);
}
