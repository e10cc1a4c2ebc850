import { CfnGuardrail, CfnGuardrailVersion } from 'aws-cdk-lib/aws-bedrock';
import { Construct } from 'constructs';
import { shortHash } from '../core/values';

export type FilterStrength = 'none' | 'low' | 'medium' | 'high';

const FILTERS = ['violence', 'hate', 'sexual', 'misconduct', 'insults', 'prompt_attack'] as const;

export interface SafetyGuardrailProps {
  /** Unique in the account and Region. */
  readonly name: string;
  /** @default `high` for each filter */
  readonly strengths?: Partial<Record<(typeof FILTERS)[number], FilterStrength>>;
}

/** A Bedrock Guardrail with the content filters and the prompt-attack filter, and a version for each policy. */
export class SafetyGuardrail extends Construct {
  readonly guardrailId: string;
  readonly guardrailArn: string;
  /** The published version. The guardrail's own is always DRAFT. */
  readonly version: string;

  constructor(scope: Construct, id: string, props: SafetyGuardrailProps) {
    super(scope, id);
    const filtersConfig = FILTERS.map((filter) => {
      const strength = (props.strengths?.[filter] ?? 'high').toUpperCase();
      // Bedrock refuses a prompt-attack filter on output.
      return {
        type: filter.toUpperCase(),
        inputStrength: strength,
        outputStrength: filter === 'prompt_attack' ? 'NONE' : strength,
      };
    });
    const policy = {
      contentPolicyConfig: { filtersConfig },
      blockedInputMessaging: 'Sorry, I cannot help with that request.',
      blockedOutputsMessaging: 'Sorry, I cannot give that answer.',
    };
    const guardrail = new CfnGuardrail(this, 'Guardrail', { name: props.name, ...policy });
    const version = new CfnGuardrailVersion(this, 'Version', {
      guardrailIdentifier: guardrail.attrGuardrailId,
      // A version is a snapshot, and only a new description makes CloudFormation take another.
      description: `Policy ${shortHash(JSON.stringify(policy))}`,
    });
    this.guardrailId = guardrail.attrGuardrailId;
    this.guardrailArn = guardrail.attrGuardrailArn;
    this.version = version.attrVersion;
  }
}
