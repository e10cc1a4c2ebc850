import type { Flaw, Path } from '../validation/validate';
import { placeholdersIn, unknownPlaceholder } from './placeholders';
import type { Suite } from './schema';
import type { IdentityConfig, TargetConfig } from './target-schema';

export function requestTemplates(target: TargetConfig): unknown[] {
  return ['url' in target && target.url, 'body' in target && target.body, 'headers' in target && target.headers];
}

export function hasOwnLogin({ bearer_token, headers = {} }: Pick<IdentityConfig, 'bearer_token' | 'headers'>): boolean {
  return bearer_token !== undefined || Object.keys(headers).some((name) => name.toLowerCase() === 'authorization');
}

/** The parts of an identity that this target passes on. One that it dropped would ask as the wrong person. */
function usableIdentityKeys(target: TargetConfig): (keyof IdentityConfig)[] {
  const inTemplate = placeholdersIn(requestTemplates(target)).some((path) => path.startsWith('session_attributes'));
  const attributes = inTemplate ? (['session_attributes'] as const) : [];
  switch (target.type) {
    case 'http':
      return [
        'headers',
        ...attributes,
        ...(target.sigv4 ? (['assume_role'] as const) : (['oauth', 'bearer_token'] as const)),
      ];
    case 'agentcore':
      return [
        'headers',
        'oauth',
        'bearer_token',
        ...attributes,
        ...(hasOwnLogin(target) ? [] : (['assume_role'] as const)),
      ];
    case 'bedrock-agent':
      return ['assume_role', 'session_attributes'];
    case 'lambda':
      return ['assume_role', ...(target.body === undefined ? (['session_attributes'] as const) : attributes)];
    case 'module':
      return ['headers', 'oauth', 'bearer_token', 'session_attributes'];
  }
}

/** Flaws that no single value shows. */
export function incoherenciesOf({ target, identities }: Suite): Flaw[] {
  const flaws: Flaw[] = [];
  const add = (path: Path, message: string): void => {
    flaws.push({ path, value: undefined, message: `${path.join('.')} ${message}` });
  };

  const unknown = unknownPlaceholder(requestTemplates(target));
  if (unknown) add(['target'], unknown);
  const isGet = target.type === 'http' && target.method === 'GET';
  const isMapped = isGet || ('body' in target && target.body !== undefined);
  const asks = placeholdersIn(requestTemplates(target)).some((path) => /^(input|messages|metadata)/.test(path));
  if (isMapped && !asks && !unknown) add(['target'], 'never sends the question. Put {{input}} in its body or url.');
  if (isGet && target.body !== undefined) add(['target', 'body'], 'cannot be sent with GET. Use POST.');

  const usable = usableIdentityKeys(target);
  for (const [role, identity] of Object.entries(identities)) {
    const unusable = Object.keys(identity).find((key) => !(usable as string[]).includes(key));
    if (unusable) add(['identities', role, unusable], `is not used by this target, which takes: ${usable.join(', ')}.`);
    if (role !== 'default' && Object.keys(identity).length === 0)
      add(['identities', role], 'is empty, so it would ask as nobody. Give it a credential or a header.');
    const logins = [identity.assume_role, identity.oauth, hasOwnLogin(identity)].filter(Boolean);
    if (logins.length > 1) add(['identities', role], 'has several ways to log in. Keep one.');
  }
  return flaws;
}
