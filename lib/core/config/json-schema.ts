import * as z from 'zod';
import { isObject, type JsonObject } from '../values';
import { awsSchema } from './aws-schema';
import { environmentSchema, fileSchema, suiteSchema } from './schema';

const VARIABLE = { type: 'string', pattern: '\\$\\{' };

/** Widens a generated schema by the short forms that the loader takes. Any key may come from another layer. */
function widen(node: unknown): unknown {
  if (Array.isArray(node)) return node.map(widen);
  if (!isObject(node)) return node;
  const { oneOrMany, orText, required: _, $schema: __, oneOf, description, ...rest } = node;
  const own = oneOf ? { ...rest, anyOf: oneOf } : rest;
  const schema = Object.fromEntries(
    Object.entries(own).map(([key, child]) => [key, key === 'default' ? child : widen(child)]),
  );
  const isConstrained =
    schema.pattern || schema.enum || ['number', 'integer', 'boolean'].includes(schema.type as string);
  const other = oneOrMany ? schema.items : orText ? { type: 'string' } : isConstrained ? VARIABLE : undefined;
  return other ? { description, anyOf: [schema, other] } : { description, ...schema };
}

function describe(schema: z.ZodType, parts: JsonObject = {}): JsonObject {
  const described = widen(z.toJSONSchema(schema, { io: 'input', target: 'draft-7' })) as JsonObject;
  return { ...described, properties: { ...(described.properties as JsonObject), ...parts } };
}

/** The JSON Schema that editors complete and check `ninefold.yaml` with. */
export function configJsonSchema(): JsonObject {
  const suite = { $ref: '#/definitions/suite' };
  const aws = { $ref: '#/definitions/aws' };
  const environment = describe(environmentSchema, {
    defaults: suite,
    suites: { type: 'object', additionalProperties: suite },
    aws,
  });
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'Ninefold config',
    ...describe(fileSchema, {
      defaults: suite,
      suites: { type: 'array', minItems: 1, items: { allOf: [suite, { type: 'object', required: ['name'] }] } },
      aws,
      environments: { type: 'object', additionalProperties: { anyOf: [environment, { type: 'null' }] } },
    }),
    required: ['suites'],
    definitions: { suite: describe(suiteSchema), aws: describe(awsSchema) },
  };
}
