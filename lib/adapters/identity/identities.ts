import { CREDENTIAL_NAME } from '../../core/config/references';
import type { Secrets } from '../../core/config/secrets';
import type { IdentityConfig } from '../../core/config/target-schema';
import type { GoldenCase } from '../../core/golden/case';
import type { OAuthTokens } from './oauth';

export type HeaderMap = Readonly<Record<string, string>>;
export type AssumedRole = NonNullable<IdentityConfig['assume_role']>;

/** Who a question is asked as. */
export interface Caller {
  /** Lower-case names. They include the bearer token, if there is one. */
  readonly headers: HeaderMap;
  readonly session_attributes?: HeaderMap;
  readonly assume_role?: AssumedRole;
  /** Set if a new token can be had. */
  readonly discardToken?: () => void;
}

/** Evens out header names, so that later ones override earlier ones, and notes the credentials among them. */
export function headersOf(
  { headers, bearer_token }: Pick<IdentityConfig, 'headers' | 'bearer_token'>,
  secrets: Secrets,
): HeaderMap {
  const entries = Object.entries(headers ?? {}).map(([name, value]) => [name.toLowerCase(), value.trim()] as const);
  if (bearer_token) entries.push(['authorization', `Bearer ${bearer_token.trim().replace(/^Bearer /i, '')}`]);
  for (const [name, value] of entries) if (CREDENTIAL_NAME.test(name)) secrets.remember(value);
  return Object.fromEntries(entries);
}

export type CallerLookup = (goldenCase: GoldenCase) => Promise<Caller>;

export async function openIdentities(
  identities: Record<string, IdentityConfig>,
  secrets: Secrets,
): Promise<CallerLookup> {
  const callers = new Map<string, { caller: Caller; tokens?: OAuthTokens }>();
  for (const [role, identity] of Object.entries(await secrets.resolve(identities))) {
    const { session_attributes, assume_role, oauth } = identity;
    const tokens = oauth && new (await import('./oauth')).OAuthTokens(oauth, secrets);
    callers.set(role, { caller: { headers: headersOf(identity, secrets), session_attributes, assume_role }, tokens });
  }

  return async ({ role }: GoldenCase): Promise<Caller> => {
    const known = callers.get(role ?? 'default');
    if (!known && role !== undefined) throw new Error(`no identity is configured for the role "${role}"`);
    if (!known?.tokens) return known?.caller ?? { headers: {} };
    const { caller, tokens } = known;
    const token = await tokens.get();
    return {
      ...caller,
      headers: { ...caller.headers, authorization: `Bearer ${token}` },
      discardToken: () => tokens.discard(token),
    };
  };
}
