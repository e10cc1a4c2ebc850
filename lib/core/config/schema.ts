import * as z from 'zod';
import { DEFAULT_MIN_SCORED } from '../run/assess';
import {
  choice,
  flag,
  jsonObject,
  listOf,
  numeric,
  patterned,
  share,
  strictObject,
  text,
  wholeNumber,
} from '../validation/fields';
import type { awsSchema } from './aws-schema';
import { factsSchema } from './facts-schema';
import { identitySchema, moduleShape, region, targetSchema } from './target-schema';

const MODULE_FILE = /\.[cm]?[jt]s$/;

/** `expected` and `./tone.ts` are short for `{name: expected}` and `{module: ./tone.ts}`. */
export function expandEvaluator(entry: string): { name?: string; module?: string } {
  return MODULE_FILE.test(entry.trim()) ? { module: entry.trim() } : { name: entry.trim().toLowerCase() };
}

const evaluator = z
  .preprocess(
    (entry) => (typeof entry === 'string' ? expandEvaluator(entry) : entry),
    strictObject({ name: text.optional(), ...moduleShape, module: moduleShape.module.optional() }).refine(
      (entry) => entry.name ?? entry.module,
      'needs a "name" or a "module".',
    ),
  )
  .meta({ orText: true });

const thresholds = strictObject({
  pass_rate: share
    .optional()
    .describe('For `run` and `daily`. Without it, `run` allows no failure and `daily` uses 0.9.'),
  min_scored: share
    .default(DEFAULT_MIN_SCORED)
    .describe('With a smaller share of trials scored, a run is inconclusive.'),
});

export const suiteSchema = strictObject({
  name: patterned(/^[A-Za-z0-9][\w-]{0,47}$/, 'must be up to 48 letters, digits, hyphens and underscores.'),
  level: choice(['tool', 'agent', 'multi-agent']).default('agent'),
  owner: z.string().max(200).optional().describe('Named in every alarm.'),
  runbook: z.string().max(400).optional().describe('A link, named in every alarm.'),
  target: targetSchema,
  identities: z.record(z.string(), identitySchema).default({}).describe('By role. `default` serves cases without one.'),
  golden: listOf(text, 1).describe('JSONL, JSON, YAML or CSV files.'),
  evaluators: listOf(evaluator, 1).describe('Built-in names, or modules of your own.'),
  facts: factsSchema.optional().describe('Settings of the `facts` evaluator and of `expected.facts`.'),
  concurrency: wholeNumber(1, 1000).optional().describe('Calls at once. By default 8, or what a window needs to fit.'),
  trials: wholeNumber(1, 100).default(1).describe('Trials of each case in `run` and `daily`.'),
  model: text.optional().describe('The entry of `prices` to use when a reply names no model.'),
  thresholds: thresholds.prefault({}),
  canary: strictObject({
    enabled: flag.default(true),
    cases: wholeNumber(1, 10_000)
      .optional()
      .describe('By default enough to cover the set in 24 hours, and at least 10.'),
    threshold: share.default(0.75),
  }).prefault({}),
  daily: strictObject({
    enabled: flag.default(true),
    at: patterned(/^([01]?\d|2[0-3]):[0-5]\d$/, 'must be a UTC time, such as 06:10.').default('06:10'),
  }).prefault({}),
});

const dollars = numeric(z.number().min(0));

const prices = z
  .record(z.string(), strictObject({ input: dollars, output: dollars }))
  .describe('US dollars per million tokens, by model.');

const deploymentName = patterned(
  /^[a-z](-?[a-z0-9]){0,19}$/,
  'must be up to 20 lower-case letters, digits and hyphens.',
);

const account = patterned(/^\d{12}$/, 'must be an account id of 12 digits.');

export const environmentSchema = strictObject({
  account: account.optional().describe('By default, the account of the credentials that deploy.'),
  region: region.optional(),
  defaults: jsonObject.default({}),
  suites: z.record(z.string(), jsonObject).default({}).describe('Overrides, by suite name.'),
  prices: prices.default({}),
  aws: jsonObject.default({}),
});

/** The file as it is written. Suites are checked once their defaults and overrides are merged in. */
export const fileSchema = strictObject({
  $schema: z.string().optional(),
  name: deploymentName.default('ninefold').describe('Starts the name of each stack.'),
  defaults: jsonObject.default({}).describe('Settings for every suite.'),
  suites: z.array(jsonObject).min(1),
  prices: prices.default({}),
  aws: jsonObject.default({}),
  environments: z
    .record(
      z.string().regex(/^[a-z](-?[a-z0-9]){0,15}$/, 'must be up to 16 lower-case letters, digits and hyphens.'),
      jsonObject,
    )
    .default({}),
});

export type ConfigFile = z.output<typeof fileSchema>;
export type Overrides = z.output<typeof environmentSchema>;
export type Suite = z.output<typeof suiteSchema>;
export type EvaluatorConfig = Suite['evaluators'][number];
export type Prices = z.output<typeof prices>;

/** One environment's view of the config. Paths are absolute, and credentials are still references. */
export interface Config {
  readonly file: string;
  readonly name: string;
  readonly environment?: { readonly name: string; readonly account?: string; readonly region?: string };
  readonly suites: readonly Suite[];
  readonly prices: Prices;
  readonly aws: z.output<typeof awsSchema>;
}
