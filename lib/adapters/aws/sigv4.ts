import { doesIdentityRequireRefresh, isIdentityExpired, memoizeIdentityProvider } from '@smithy/core';
import { Sha256 } from '@smithy/core/checksum';
import { SignatureV4 } from '@smithy/signature-v4';
import type { AssumedRole } from '../identity/identities';
import type { HttpCall } from '../targets/http-client';
import { credentialsOf } from './role-clients';

type Signer = (call: HttpCall, role?: AssumedRole) => Promise<HttpCall>;

/** Signs calls to an API Gateway or a function URL that takes IAM. */
export function createSigner({ service, region }: { readonly service: string; readonly region: string }): Signer {
  const signers = new Map<AssumedRole | undefined, SignatureV4>();
  const signerFor = (role?: AssumedRole): SignatureV4 => {
    const provider = credentialsOf(role, region);
    const credentials = memoizeIdentityProvider(provider, isIdentityExpired, doesIdentityRequireRefresh) ?? provider;
    return new SignatureV4({ service, region, credentials, sha256: Sha256 });
  };

  return async (call, role) => {
    const signer = signers.get(role) ?? signerFor(role);
    signers.set(role, signer);
    const { protocol, host, hostname, pathname, searchParams } = new URL(call.url);
    const query = Object.fromEntries([...searchParams.keys()].map((name) => [name, searchParams.getAll(name)]));
    const { method, body } = call;
    const { headers } = await signer.sign({
      method,
      protocol,
      hostname,
      path: pathname,
      query,
      headers: { ...call.headers, host },
      body,
    });
    return { ...call, headers };
  };
}
