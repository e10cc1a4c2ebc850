import { fromNodeProviderChain, fromTemporaryCredentials } from '@aws-sdk/credential-providers';
import type { AssumedRole } from '../identity/identities';

export type CredentialProvider = ReturnType<typeof fromTemporaryCredentials>;

export function credentialsOf(role: AssumedRole | undefined, region: string | undefined): CredentialProvider {
  if (!role) return fromNodeProviderChain();
  const params = { RoleArn: role.role_arn, ExternalId: role.external_id, RoleSessionName: 'ninefold' };
  return fromTemporaryCredentials({ params, clientConfig: { region } });
}

interface ClientOptions {
  readonly region?: string;
  readonly credentials: CredentialProvider;
  readonly maxAttempts: number;
  readonly requestHandler: object;
}

interface Client {
  readonly config: { region(): Promise<string>; credentials(): Promise<unknown> };
  destroy(): void;
}

// The SDK's default of 50 sockets would queue calls, and charge the wait to the agent.
const SOCKETS = { maxSockets: Infinity };
// The last setting is for HTTP/2 clients, which otherwise put every call on one connection.
const TRANSPORT = { httpAgent: SOCKETS, httpsAgent: SOCKETS, disableConcurrentStreams: true };

/** One SDK client for each role that questions are asked as. The clients renew their own credentials. */
export class RoleClients<C extends Client> {
  private readonly clients = new Map<AssumedRole | undefined, C>();

  constructor(
    private readonly region: string | undefined,
    private readonly create: (options: ClientOptions) => C,
  ) {}

  /** A client whose credentials are in hand, so that a failure to get them is never blamed on the agent. */
  async ready(role: AssumedRole | undefined): Promise<C> {
    const { region } = this;
    const client =
      this.clients.get(role) ??
      // Our own backoff does the retrying, and knows which failures are the agent's.
      this.create({ region, credentials: credentialsOf(role, region), maxAttempts: 1, requestHandler: TRANSPORT });
    this.clients.set(role, client);
    await Promise.all([client.config.region(), client.config.credentials()]);
    return client;
  }

  async close(): Promise<void> {
    for (const client of this.clients.values()) client.destroy();
  }
}
