import { messageOf } from '../../errors';
import { questionsUpTo } from '../../facts/check';
import { Glossary } from '../../facts/glossary';
import type { FactsOptions } from '../../facts/options';
import { Comparison, type TruthCheck } from '../../facts/truth/comparison';
import { type Clock, problemOf, resolveFact, type Sources, spelledOut, type Truth } from '../../facts/truth/resolve';
import { type GoldenCase, turnsOf } from '../../golden/case';
import { plural } from '../../wording';
import { answerOfTurn, type Judgement, type Sample } from '../evaluator';

/** Holds each turn's answer against its `expected.facts`. */
export class GroundTruth {
  private readonly glossary: Glossary;

  constructor(
    private readonly options: FactsOptions,
    private readonly sources: Sources,
  ) {
    this.glossary = new Glossary(options);
  }

  checkCase(goldenCase: GoldenCase): string | undefined {
    const facts = turnsOf(goldenCase).flatMap(({ expected }) => expected?.facts ?? []);
    const split = /^\p{Sc}\d{1,3}\n\d{3}(?:\.\d+)?$/mu.exec(facts.join('\n'))?.[0];
    if (split) return `in expected.facts, a comma splits ${split.replace('\n', ',')} in two. Put it in quotes.`;
    const problem = facts.map((fact) => problemOf(spelledOut(fact), this.sources, this.clock())).find(Boolean);
    return problem && `in expected.facts, ${problem}`;
  }

  async judge(sample: Sample): Promise<Judgement> {
    const turns = turnsOf(sample.case);
    const clock = this.clock();
    const truth: Truth[] = [];
    const checks: TruthCheck[] = [];
    const obstacles = new Set<string>();
    for (const [index, { expected }] of turns.entries()) {
      if (!expected?.facts) continue;
      const outcomes = await Promise.allSettled(
        expected.facts.map((fact) => resolveFact(spelledOut(fact), this.sources, clock)),
      );
      const known = outcomes.flatMap((outcome) => (outcome.status === 'fulfilled' ? outcome.value : []));
      for (const outcome of outcomes) if (outcome.status === 'rejected') obstacles.add(messageOf(outcome.reason));
      const questions = questionsUpTo(turns, index);
      const found = new Comparison(
        { ...answerOfTurn(sample, index), questions },
        known,
        clock,
        this.options,
        this.glossary,
      ).checks();
      // Findings point into the last answer, so an earlier turn has only its reason.
      const ofEarlierTurn = ({ isEntity, miss }: TruthCheck): TruthCheck => ({
        isEntity,
        miss: miss && `turn ${index + 1}: ${miss}`,
      });
      checks.push(...(index === turns.length - 1 ? found : found.map(ofEarlierTurn)));
      truth.push(...known);
    }
    return { ...judgementOf(checks, [...obstacles]), truth };
  }

  private clock(): Clock {
    return { now: new Date(), fiscalStart: this.glossary.fiscalStart };
  }
}

function judgementOf(checks: readonly TruthCheck[], obstacles: readonly string[]): Judgement {
  const misses = checks.flatMap(({ miss }) => miss ?? []);
  if (misses.length === 0 && obstacles.length > 0) return { status: 'unscored', reason: obstacles.join('\n') };
  const entities = checks.filter(({ isEntity }) => isEntity);
  const figures = {
    checked: 0,
    grounded: 0,
    of_entity: entities.length,
    of_right_entity: entities.filter(({ miss }) => !miss).length,
  };
  const score = 1 - misses.length / checks.length;
  if (misses.length === 0)
    return { status: 'pass', reason: `${plural(checks.length, 'expected fact')} stated`, score, figures };
  const findings = checks.flatMap(({ finding, miss }) => (finding ? { ...finding, message: miss } : []));
  return { status: 'fail', reason: [...new Set(misses)].join('\n'), score, findings, figures };
}
