import * as z from 'zod';
import {
  jsonObject,
  listOf,
  numeric,
  patterned,
  scalarAsText,
  strictObject,
  text,
  textMap,
  wholeNumber,
  withLowerCasedType,
} from '../validation/fields';

export const region = patterned(/^[a-z]{2,4}(-[a-z]+)+-\d$/, 'must be a Region, such as us-east-1.');
export const roleArn = patterned(/^arn:aws[\w-]*:iam::\d{12}:role\/.+$/, 'must be the ARN of an IAM role.');

const url = patterned(/^(https?:\/\/\S|\$\{)/i, 'must start with http:// or https://.');
const headers = z.record(
  z.string().regex(/^[\w!#$%&'*+.^`|~-]+$/, 'is not a valid header name.'),
  z.preprocess(scalarAsText, z.string()),
);

export const moduleShape = {
  module: text.describe('A TypeScript or JavaScript file.'),
  options: jsonObject.optional().describe('Passed to the module.'),
  files: listOf(text).optional().describe('Files that the module reads from its own folder, to deploy with it.'),
};

const callShape = {
  timeout_seconds: numeric(z.number().positive().max(780)).default(120).describe('The longest wait for one answer.'),
  retries: wholeNumber(0, 10).default(3).describe('How often a throttled call is tried again.'),
};

const mappingShape = {
  body: z.unknown().optional().describe('The request, with placeholders such as {{input}}.'),
  reply: strictObject({
    output: text.optional(),
    tool_calls: text.optional(),
    usage: text.optional(),
    delta: text.optional().describe('Where each event of a stream holds its piece of the answer.'),
  })
    .optional()
    .describe('Paths into the reply, such as choices[0].message.content.'),
};

const httpTarget = strictObject({
  type: z.literal('http'),
  url,
  method: z.preprocess((value) => String(value).toUpperCase(), z.enum(['POST', 'PUT', 'GET'])).optional(),
  headers: headers.optional(),
  sigv4: strictObject({
    service: text,
    region,
    resource_arn: text.optional().describe('The API or function that the deployed role may call.'),
  })
    .optional()
    .describe('Signs requests with AWS credentials.'),
  ...mappingShape,
  ...callShape,
});

const agentCoreTarget = strictObject({
  type: z.literal('agentcore'),
  runtime_arn: patterned(
    /^arn:aws[\w-]*:bedrock-agentcore:[a-z0-9-]+:\d{12}:runtime\/[\w-]+$/,
    'must be the ARN of a runtime. Name its endpoint in "qualifier".',
  ),
  qualifier: text.default('DEFAULT').describe('The endpoint to call.'),
  bearer_token: text.optional().describe('For a runtime that takes OAuth tokens and not IAM.'),
  headers: headers.optional(),
  ...mappingShape,
  ...callShape,
});

const agentId = patterned(/^[0-9a-zA-Z]{1,10}$/, 'must be up to 10 letters and digits.');

const bedrockAgentTarget = strictObject({
  type: z.literal('bedrock-agent'),
  agent_id: agentId,
  alias_id: agentId,
  region: region.optional(),
  session_attributes: textMap.optional(),
  ...callShape,
});

const lambdaTarget = strictObject({
  type: z.literal('lambda'),
  function: patterned(
    /^(arn:aws[\w-]*:lambda:[a-z0-9-]+:\d{12}:function:)?[\w-]+(:[\w$-]+)?$/,
    'must be the name or ARN of a function.',
  ),
  region: region.optional(),
  ...mappingShape,
  ...callShape,
});

const moduleTarget = strictObject({ type: z.literal('module'), ...moduleShape, ...callShape });

export const TARGET_SCHEMAS = [httpTarget, agentCoreTarget, bedrockAgentTarget, lambdaTarget, moduleTarget] as const;

export const targetSchema = z.preprocess(withLowerCasedType, z.discriminatedUnion('type', TARGET_SCHEMAS));

export const identitySchema = strictObject({
  assume_role: strictObject({ role_arn: roleArn, external_id: text.optional() }).optional(),
  oauth: strictObject({
    token_url: url,
    client_id: text,
    client_secret: text,
    scope: text.optional(),
    audience: text.optional(),
  })
    .optional()
    .describe('The client credentials grant. Tokens are renewed before they expire.'),
  bearer_token: text.optional(),
  headers: headers.optional(),
  session_attributes: textMap.optional(),
});

export type TargetConfig = z.output<typeof targetSchema>;
export type TargetOfType<Type extends TargetConfig['type']> = Extract<TargetConfig, { type: Type }>;
export type ReplyMapping = NonNullable<TargetOfType<'http'>['reply']>;
export type IdentityConfig = z.output<typeof identitySchema>;

export interface ModuleConfig {
  readonly module: string;
  readonly options?: Record<string, unknown>;
  readonly files?: readonly string[];
}
