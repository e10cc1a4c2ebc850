import { basename } from 'node:path';
import * as z from 'zod';
import { withTimeLimit } from '../concurrency';
import type { ModuleConfig } from '../config/target-schema';
import { InputError } from '../errors';
import { strictObject } from '../validation/fields';
import { validate } from '../validation/validate';
import type { CustomEvaluator, Evaluator, Judgement, Sample } from './evaluator';

/** A user's module: its default export, and a hash of its file. */
export type ModuleLoader = (path: string) => Promise<{ readonly exported: unknown; readonly hash: string }>;

const TIME_LIMIT_SECONDS = 60;

const definitionSchema = z.object({
  name: z.string().min(1).max(100).optional(),
  version: z.string().min(1).max(100).optional(),
  tier: z.enum(['mechanical', 'judged', 'subjective']).default('mechanical'),
  granularity: z.enum(['answer', 'trajectory', 'step']).default('answer'),
  evaluate: z.custom((value) => typeof value === 'function', 'must be a function.'),
});

const position = z.int().min(0);

const judgementSchema = strictObject({
  status: z.enum(['pass', 'fail', 'skipped', 'unscored']),
  reason: z.string().default('no reason given'),
  score: z.number().min(0).max(1).optional(),
  findings: z
    .array(
      z.object({ class: z.string().min(1).max(100), start: position, end: position, message: z.string().optional() }),
    )
    .optional(),
});

function readJudgement(returned: unknown): Judgement {
  if (typeof returned === 'boolean') return { status: returned ? 'pass' : 'fail', reason: `returned ${returned}` };
  const checked = validate(judgementSchema, returned ?? null);
  if (!checked.flaws) return checked.value;
  const fix = 'Return true, false or {status, reason}.';
  return {
    status: 'unscored',
    reason: `what the evaluator returned is no verdict: ${checked.flaws[0]?.message} ${fix}`,
  };
}

export async function loadCustomEvaluator(
  entry: ModuleConfig & { readonly name?: string },
  load: ModuleLoader,
): Promise<Evaluator> {
  const { exported, hash } = await load(entry.module);
  const custom = (typeof exported === 'function' ? { evaluate: exported } : exported) as CustomEvaluator;
  const checked = validate(definitionSchema, custom ?? null);
  if (checked.flaws) {
    const fix = 'Export a function, or an object with "evaluate", as the default.';
    throw new InputError(`${entry.module}: not an evaluator: ${checked.flaws[0]?.message} ${fix}`);
  }
  const { name, version, tier, granularity } = checked.value;
  if (tier === 'subjective') {
    throw new InputError(`${entry.module}: a subjective evaluator cannot decide a run. Check something verifiable.`);
  }
  const limit = { ms: TIME_LIMIT_SECONDS * 1000, error: () => new Error(`no verdict within ${TIME_LIMIT_SECONDS} s`) };
  const options = entry.options ?? {};
  return {
    name: entry.name ?? name ?? basename(entry.module).replace(/\.\w+$/, ''),
    version: version ?? hash,
    tier,
    granularity,
    // A copy, so that the module cannot alter what is stored or what the next evaluator sees.
    evaluate: async (sample: Sample): Promise<Judgement> =>
      readJudgement(
        await withTimeLimit(limit, (signal) => custom.evaluate(structuredClone(sample), { options, signal })),
      ),
  };
}
