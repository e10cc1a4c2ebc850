import * as z from 'zod';
import { CALCULATION_POLICIES } from '../facts/options';
import { choice, listOf, patterned, strictObject, text, wholeNumber, withLowerCasedType } from '../validation/fields';
import { secretArn, workgroupArn } from './aws-schema';
import { moduleShape, region } from './target-schema';

/** A query without its quoted text and its comments. */
export function bareSql(sql: string): string {
  return sql.replace(/'(?:[^'\\]|\\.)*'|"[^"]*"|--.*|\/\*[\s\S]*?\*\//g, ' ');
}

const query = text.refine(
  (sql) => /^[\s(]*(select|with)\b[^;]*(;\s*)?$/i.test(bareSql(sql)),
  'must be one SELECT statement.',
);

const redshiftSource = strictObject({
  type: z.literal('redshift'),
  workgroup_arn: workgroupArn.optional(),
  cluster: text.optional(),
  database: text,
  secret_arn: secretArn.optional().describe('The login. Without it, the query runs as the IAM role.'),
  region: region.optional(),
  sql: query.describe('Gives one value. It may use :entity, :scope, :metric, :period_start, :period_end and params.'),
}).refine(({ workgroup_arn, cluster }) => !workgroup_arn !== !cluster, 'needs either "workgroup_arn" or "cluster".');

const lambdaSource = strictObject({
  type: z.literal('lambda'),
  function: patterned(/^[\w:$.-]+$/, 'must be the name or ARN of a function.'),
  region: region.optional(),
});

const source = z.preprocess(
  withLowerCasedType,
  z.discriminatedUnion('type', [
    redshiftSource,
    lambdaSource,
    strictObject({ type: z.literal('module'), ...moduleShape }),
  ]),
);

export const factsSchema = strictObject({
  calculations: choice(CALCULATION_POLICIES)
    .optional()
    .describe('Whether an answer may work out figures. By default `disclosed`: if asked to, or if it shows how.'),
  entities: z
    .record(z.string(), strictObject({ aliases: listOf(text).optional(), parent: text.optional() }))
    .optional()
    .describe('By name.'),
  metrics: z.record(z.string(), listOf(text)).optional().describe('Other names for each metric.'),
  fiscal_year_start: wholeNumber(1, 12)
    .optional()
    .describe('The month. A fiscal year is named for the year it ends in.'),
  sources: z.record(z.string(), source).optional().describe('Where expected facts are looked up, by name.'),
});

export type FactsConfig = z.output<typeof factsSchema>;
export type SourceConfig = z.output<typeof source>;
export type SourceOfType<Type> = Extract<SourceConfig, { type: Type }>;

/** The same settings, with the path of each module passed through `change`. */
export function withSourcePaths(
  facts: FactsConfig | undefined,
  change: (path: string) => string,
): FactsConfig | undefined {
  if (!facts?.sources) return facts;
  const sources = Object.entries(facts.sources).map(([name, entry]): [string, SourceConfig] => [
    name,
    entry.type === 'module' ? { ...entry, module: change(entry.module) } : entry,
  ]);
  return { ...facts, sources: Object.fromEntries(sources) };
}
