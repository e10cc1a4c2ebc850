import { ArnFormat, Stack, Token } from 'aws-cdk-lib';
import type { IRole } from 'aws-cdk-lib/aws-iam';
import type { AwsConfig } from '../core/config/aws-schema';
import { hasOwnLogin } from '../core/config/coherence';
import { referencesIn } from '../core/config/references';
import type { Suite } from '../core/config/schema';
import type { TargetConfig } from '../core/config/target-schema';
import { InputError } from '../core/errors';
import { allow } from './permissions';

const COLON = { arnFormat: ArnFormat.COLON_RESOURCE_NAME };

const SIGNED_ACTIONS: Record<string, readonly string[]> = {
  'execute-api': ['execute-api:Invoke'],
  lambda: ['lambda:InvokeFunctionUrl', 'lambda:InvokeFunction'],
  'vpc-lattice-svcs': ['vpc-lattice-svcs:Invoke'],
};

export function allowFunction(role: IRole, { function: name, region }: { function: string; region?: string }): void {
  const named = { service: 'lambda', region, resource: 'function', resourceName: name, ...COLON };
  allow(role, ['lambda:InvokeFunction'], [name.startsWith('arn:') ? name : Stack.of(role).formatArn(named)]);
}

function allowCalls(role: IRole, suiteName: string, target: TargetConfig): void {
  const stack = Stack.of(role);
  if (target.type === 'agentcore' && !hasOwnLogin(target)) {
    const resources = [target.runtime_arn, `${target.runtime_arn}/runtime-endpoint/${target.qualifier}`];
    allow(role, ['bedrock-agentcore:InvokeAgentRuntime', 'bedrock-agentcore:StopRuntimeSession'], resources);
  } else if (target.type === 'bedrock-agent') {
    const resourceName = `${target.agent_id}/${target.alias_id}`;
    const alias = stack.formatArn({ service: 'bedrock', region: target.region, resource: 'agent-alias', resourceName });
    allow(role, ['bedrock:InvokeAgent'], [alias]);
  } else if (target.type === 'lambda') {
    allowFunction(role, target);
  } else if (target.type === 'http' && target.sigv4) {
    const { service, resource_arn } = target.sigv4;
    if (!resource_arn)
      throw new InputError(
        `Suite ${suiteName}: set target.sigv4.resource_arn, so that its role can be allowed to call it.`,
      );
    const actions = SIGNED_ACTIONS[service];
    if (!actions)
      throw new InputError(
        `Suite ${suiteName}: the role can be allowed to sign only for ${Object.keys(SIGNED_ACTIONS).join(', ')}. Use an identity with assume_role.`,
      );
    allow(role, actions, [resource_arn], 'The config names this resource.');
  }
}

/** Secrets Manager adds six characters to a secret's name to make its ARN. */
function secretArns(stack: Stack, id: string): string[] {
  if (Token.isUnresolved(id)) return [id];
  if (id.startsWith('arn:')) return [id, `${id}-??????`];
  return [stack.formatArn({ service: 'secretsmanager', resource: 'secret', resourceName: `${id}-??????`, ...COLON })];
}

export function allowSecrets(role: IRole, ids: readonly string[], keyArns: readonly string[]): void {
  if (ids.length === 0) return;
  allow(
    role,
    ['secretsmanager:GetSecretValue'],
    [...new Set(ids)].flatMap((id) => secretArns(Stack.of(role), id)),
  );
  allow(role, ['kms:Decrypt'], keyArns, undefined, {
    StringLike: { 'kms:ViaService': 'secretsmanager.*.amazonaws.com' },
  });
}

/** Lets a role call a suite's target as each of its identities, and read the secrets that the suite names. */
export function allowTarget(role: IRole, suite: Suite, aws: AwsConfig): void {
  const identities = Object.values({ default: {}, ...suite.identities } as Suite['identities']);
  const callsAsItself = identities.some(
    ({ assume_role, oauth, bearer_token }) => !assume_role && !oauth && !bearer_token,
  );
  if (callsAsItself) allowCalls(role, suite.name, suite.target);
  allow(
    role,
    ['sts:AssumeRole'],
    identities.flatMap(({ assume_role }) => assume_role?.role_arn ?? []),
  );
  const secrets = referencesIn(suite).flatMap((reference) =>
    reference.kind === 'secret' ? reference.id : (aws.variables_secret ?? []),
  );
  allowSecrets(role, secrets, aws.secret_key_arns);
}
