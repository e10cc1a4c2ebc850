import { type IRole, PolicyStatement } from 'aws-cdk-lib/aws-iam';
import { acknowledgeWildcards } from './acknowledge';

/** Allows exactly these actions. `whyWildcard` is the reason for any `*` among the resources. */
export function allow(
  role: IRole,
  actions: readonly string[],
  resources: readonly string[],
  whyWildcard?: string,
  conditions?: Record<string, unknown>,
): void {
  if (resources.length === 0) return;
  role.addToPrincipalPolicy(new PolicyStatement({ actions: [...actions], resources: [...resources], conditions }));
  if (whyWildcard) acknowledgeWildcards(role, resources, whyWildcard);
}
