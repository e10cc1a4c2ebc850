import type { AwsConfig } from '../core/config/aws-schema';
import { CREDENTIAL_NAME, referencesIn, replaceReferences } from '../core/config/references';
import type { Suite } from '../core/config/schema';
import type { IdentityConfig } from '../core/config/target-schema';

const LOOPBACK = /^https?:\/\/(localhost|127\.|\[::1\])/i;

/** Whatever a suite holds is copied into a Lambda's code, which anyone who may read the function can download. */
function writtenOutCredential(suite: Suite): string | undefined {
  const url = suite.target.type === 'http' ? suite.target.url : '';
  const inUrl = [...url.matchAll(/[?&]([\w-]+)=([^&]*)/g)].map(([, name = '', value]) => [name, value] as const);
  const logins = [suite.target, ...Object.values(suite.identities)] as IdentityConfig[];
  const named = [
    ...inUrl,
    ['the password in the url', /^\w+:\/\/[^/:$]*:([^/]+)@/.exec(url)?.[1]] as const,
    ...logins.flatMap(({ bearer_token, oauth, headers = {} }) =>
      Object.entries({ bearer_token, client_secret: oauth?.client_secret, ...headers }),
    ),
  ];
  const isWrittenOut = (value: string): boolean => {
    const references = referencesIn(value);
    return references.length === 0
      ? !value.includes('{{')
      : references.some((each) => each.kind === 'variable' && each.fallback);
  };
  return named.find(([name, value]) => value && CREDENTIAL_NAME.test(name) && isWrittenOut(value))?.[0];
}

/** Why a suite that runs on a laptop would leak, or would not work, in Lambda. */
export function deploymentProblem(suite: Suite, { variables_secret }: AwsConfig): string | undefined {
  const credential = writtenOutCredential(suite);
  if (credential)
    return `${credential} is written out in the config, and cannot be deployed. Write \${secretsmanager:NAME}.`;

  const variables = variables_secret ? [] : referencesIn(suite).filter((reference) => reference.kind === 'variable');
  // A default would be deployed in place of the value that the variable has here.
  const needed = variables.find(
    ({ name, fallback }) => fallback === undefined || (process.env[name] || fallback) !== fallback,
  );
  if (needed) {
    const fix = `Set aws.variables_secret to a JSON secret with the key ${needed.name}, or write \${secretsmanager:NAME}.`;
    return `\${${needed.name}} may be a credential, so its value is not deployed. ${fix}`;
  }

  const url = suite.target.type === 'http' ? suite.target.url : '';
  const deployed = replaceReferences(
    url,
    (found) => (found.kind === 'variable' && !variables_secret && found.fallback) || '?',
  );
  if (!LOOPBACK.test(deployed)) return undefined;
  return 'a Lambda cannot reach a loopback url, so every window would breach. Override the target under "environments".';
}
