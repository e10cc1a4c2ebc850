import * as z from 'zod';
import { choice, flag, listOf, numeric, patterned, strictObject, text, wholeNumber } from '../validation/fields';
import { roleArn } from './target-schema';

const subscribers = strictObject({
  email: listOf(patterned(/^[^@\s]+@[^@\s]+$/, 'must be an email address.')).default([]),
  https: listOf(patterned(/^(https:\/\/\S+|\$\{.+\})$/, 'must start with https://.')).default([]),
}).prefault({});

const subnetId = patterned(/^subnet-[0-9a-f]+$/, 'must be a subnet id.');
const securityGroupId = patterned(/^sg-[0-9a-f]+$/, 'must be a security group id.');
const sqlName = patterned(/^[a-z_][a-z0-9_]{0,62}$/, 'must be lower-case letters, digits and underscores.');
export const workgroupArn = patterned(
  /^arn:aws[\w-]*:redshift-serverless:.+:workgroup\/.+$/,
  'must be the ARN of a workgroup.',
);
export const secretArn = patterned(/^arn:aws[\w-]*:secretsmanager:.+-\w{6}$/, "must be a secret's whole ARN.");

const loading = {
  load_every_hours: numeric(z.literal([1, 2, 3, 4, 6, 8, 12, 24]))
    .default(24)
    .describe('Each load is billed for at least a minute.'),
};

const existing = {
  database: text,
  schema: sqlName.optional().describe('By default, the name of the deployment.'),
  secret_arn: secretArn.optional().describe('The login. Without it, the loader logs in as its IAM role.'),
  copy_role_arn: roleArn.describe('A role that is attached to the warehouse, which COPY reads the bucket with.'),
  ...loading,
};

const warehouse = z.discriminatedUnion('type', [
  strictObject({ type: z.literal('none') }),
  strictObject({
    type: z.literal('serverless'),
    max_capacity: wholeNumber(4, 512)
      .refine((rpu) => rpu === 4 || rpu % 8 === 0, 'must be 4 or a multiple of 8.')
      .optional()
      .describe("The cap in RPU. By default the Region's smallest capacity."),
    availability_zone_ids: listOf(text, 2).optional().describe('Such as use1-az2. Redshift does not serve every zone.'),
    ...loading,
  }),
  strictObject({
    type: z.literal('workgroup'),
    workgroup_arn: workgroupArn,
    ...existing,
  }),
  strictObject({ type: z.literal('cluster'), cluster: text, ...existing }),
]);

const strength = choice(['none', 'low', 'medium', 'high']).default('high');

export const awsSchema = strictObject({
  alerts: strictObject({ pager: subscribers, tickets: subscribers }).prefault({}),
  transcript_retention_days: wholeNumber(3, 3650).default(90).describe('Verdicts and scores are kept for good.'),
  variables_secret: text.optional().describe('A JSON secret whose keys stand in for ${NAME} in the Lambdas.'),
  secret_key_arns: listOf(patterned(/^arn:aws[\w-]*:kms:.+:key\/.+$/, 'must be the ARN of a KMS key.'))
    .default([])
    .describe('Keys of your own that encrypt the secrets.'),
  vpc: strictObject({
    id: patterned(/^vpc-[0-9a-f]+$/, 'must be a VPC id.'),
    subnet_ids: listOf(subnetId, 1),
    security_group_ids: listOf(securityGroupId, 1),
  })
    .optional()
    .describe('Runs the Lambdas in your VPC.'),
  warehouse: warehouse.default({ type: 'none' }),
  guardrail: strictObject({
    enabled: flag.default(true),
    violence: strength,
    hate: strength,
    sexual: strength,
    misconduct: strength,
    insults: strength,
    prompt_attack: strength,
  }).prefault({}),
});

export type AwsConfig = z.output<typeof awsSchema>;
export type WarehouseConfig = AwsConfig['warehouse'];
