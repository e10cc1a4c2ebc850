import { checkWithGlossary } from '../../facts/check';
import { Glossary } from '../../facts/glossary';
import type { FactsOptions } from '../../facts/options';
import { plural } from '../../wording';
import type { Evaluator, Judgement, Sample } from '../evaluator';

function judgeGrounding(sample: Sample, options: FactsOptions, glossary: Glossary): Judgement {
  const calls = sample.tool_calls;
  if (!calls) {
    const reason =
      'the reply does not say which tools ran, so its figures cannot be traced. Report them as "tool_calls"';
    return { status: 'skipped', reason };
  }
  const unseen = calls.filter(({ output }) => output === undefined);
  if (unseen.length > 0 && unseen.length === calls.length)
    return { status: 'skipped', reason: 'the tool calls have no "output", so the figures cannot be traced' };

  const { findings, grounded, figures } = checkWithGlossary(sample, options, glossary);
  if (findings.length === 0) {
    const reason = grounded.length > 0 ? `${plural(grounded.length, 'figure')} grounded` : 'no figure to check';
    return { status: 'pass', reason, grounded, figures };
  }
  const reason = findings.map((finding) => `${finding.class}: ${finding.message}`).join('\n');
  if (unseen[0] && findings.every((finding) => finding.class === 'hallucination'))
    return {
      status: 'unscored',
      reason: `the output of ${unseen[0].name} is missing, and may be the source\n${reason}`,
    };
  return { status: 'fail', reason, score: figures.grounded / figures.checked, findings, grounded, figures };
}

/** Checks each figure in the answer against the evidence. */
export function grounding(options: FactsOptions): Evaluator {
  const glossary = new Glossary(options);
  return {
    name: 'facts',
    version: '1',
    tier: 'mechanical',
    granularity: 'answer',
    evaluate: (sample: Sample): Judgement => judgeGrounding(sample, options, glossary),
  };
}
