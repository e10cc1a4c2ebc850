import { Stack, Validations } from 'aws-cdk-lib';
import type { IConstruct } from 'constructs';

/** Accepts a cdk-nag finding on a construct, and says why. Without cdk-nag it has no effect. */
export function acknowledge(scope: IConstruct, rule: string, reason: string): void {
  Validations.of(scope).acknowledge({ id: `AwsSolutions::AwsSolutions-${rule}`, reason });
}

/** A resolved ARN as cdk-nag spells it. */
function spelt(value: unknown): string {
  if (typeof value === 'string') return value;
  const [name, argument] = Object.entries(value as object)[0] ?? [];
  if (name === 'Fn::Join') return argument[1].map(spelt).join(argument[0]);
  if (name === 'Fn::GetAtt') return `<${argument.join('.')}>`;
  if (name === 'Ref') return `<${argument}>`;
  return name === 'Fn::ImportValue' ? spelt(argument) : JSON.stringify(value);
}

/** Accepts the wildcards in exactly these resources, so that any other is still reported. */
export function acknowledgeWildcards(grantee: IConstruct, resources: readonly string[], reason: string): void {
  // An ARN from another stack gets its final spelling only just before validation.
  grantee.node.addValidation({
    validate(): string[] {
      for (const resource of resources.filter((arn) => arn.includes('*'))) {
        acknowledge(grantee, `IAM5[Resource::${spelt(Stack.of(grantee).resolve(resource))}]`, reason);
      }
      return [];
    },
  });
}
