import type { Secrets } from '../../core/config/secrets';
import type { IdentityConfig } from '../../core/config/target-schema';
import { messageOf } from '../../core/errors';
import { retryAfterMs } from '../../core/run/backoff';
import { TryLater } from '../../core/run/target';
import { clip, isObject, parseJson } from '../../core/values';

interface Token {
  readonly value: string;
  readonly renewAt: number;
}

const ASSUMED_LIFETIME_SECONDS = 300;
const SHARE_OF_LIFETIME_USED = 0.8;
const REQUEST_TIMEOUT_MS = 20_000;

/** Tokens from the client credentials grant. Concurrent calls share one, and one renewal. */
export class OAuthTokens {
  private current?: Token;
  private renewal?: Promise<Token>;

  constructor(
    private readonly config: NonNullable<IdentityConfig['oauth']>,
    private readonly secrets: Secrets,
  ) {}

  async get(): Promise<string> {
    if (!this.current || Date.now() >= this.current.renewAt) {
      this.renewal ??= this.request().finally(() => {
        this.renewal = undefined;
      });
      this.current = await this.renewal;
    }
    return this.current.value;
  }

  /** Forgets a token that the agent turned down. */
  discard(value: string): void {
    if (this.current?.value === value) this.current = undefined;
  }

  private async request(): Promise<Token> {
    const { token_url, client_id, client_secret, scope, audience } = this.config;
    const login = Buffer.from(`${encodeURIComponent(client_id)}:${encodeURIComponent(client_secret)}`).toString(
      'base64',
    );
    this.secrets.remember(client_secret);
    const askedAt = Date.now();
    const response = await fetch(token_url, {
      redirect: 'manual',
      method: 'POST',
      headers: { authorization: `Basic ${login}`, 'content-type': 'application/x-www-form-urlencoded' },
      body: String(
        new URLSearchParams({
          grant_type: 'client_credentials',
          ...(scope && { scope }),
          ...(audience && { audience }),
        }),
      ),
      signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS),
    }).catch((error: unknown) => {
      throw new TryLater(
        new Error(`the token endpoint cannot be reached: ${messageOf((error as Error).cause ?? error)}`),
      );
    });

    const parsed = parseJson(await response.text());
    const { access_token, expires_in, error } = isObject(parsed) ? parsed : ({} as Record<string, unknown>);
    if (response.status === 200 && typeof access_token === 'string') {
      this.secrets.remember(access_token);
      const lifetimeMs = (Number(expires_in) || ASSUMED_LIFETIME_SECONDS) * 1000;
      return { value: access_token, renewAt: askedAt + lifetimeMs * SHARE_OF_LIFETIME_USED };
    }
    const failure = new Error(
      `the token endpoint gave no token: HTTP ${response.status} ${clip(String(error ?? ''), 60)}`.trim(),
    );
    throw response.status === 429 || response.status >= 500
      ? new TryLater(failure, retryAfterMs(response.headers.get('retry-after') ?? undefined))
      : failure;
  }
}
