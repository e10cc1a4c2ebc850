import { CREDENTIAL_KEYS } from '../../core/config/references';
import type { Suite } from '../../core/config/schema';
import type { Secrets } from '../../core/config/secrets';
import type { TargetConfig } from '../../core/config/target-schema';
import type { ModuleLoader } from '../../core/evaluators/custom';
import type { Target } from '../../core/run/target';
import { type CallerLookup, openIdentities } from '../identity/identities';

export interface TargetContext {
  readonly callerOf: CallerLookup;
  readonly secrets: Secrets;
  readonly loadModule: ModuleLoader;
  readonly region?: string;
}

async function withCredentials(target: TargetConfig, secrets: Secrets): Promise<TargetConfig> {
  const deferred = Object.entries(target).filter(([key]) => CREDENTIAL_KEYS.includes(key));
  return { ...target, ...(await secrets.resolve(Object.fromEntries(deferred))) };
}

/** Each kind of target is loaded on demand: an HTTP run should not wait for the AWS SDK. */
export async function openTarget(suite: Suite, given: Omit<TargetContext, 'callerOf'>): Promise<Target> {
  const context = { ...given, callerOf: await openIdentities(suite.identities, given.secrets) };
  const config = await withCredentials(suite.target, given.secrets);
  switch (config.type) {
    case 'http':
      return (await import('./http')).httpTarget(config, context);
    case 'module':
      return (await import('./module')).moduleTarget(config, context);
    case 'agentcore':
      return (await import('../aws/agentcore-target')).agentCoreTarget(config, context);
    case 'bedrock-agent':
      return (await import('../aws/bedrock-agent-target')).bedrockAgentTarget(config, context);
    case 'lambda':
      return (await import('../aws/lambda-target')).lambdaTarget(config, context);
  }
}
