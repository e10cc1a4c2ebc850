import type { CustomJudgement, Sample } from '../../lib';

/** An evaluator of your own. Sellers know accounts by name, so an answer must not show a database id. */
export default function noInternalIds({ output }: Sample): CustomJudgement {
  const id = /\bACC-\d+\b/.exec(output);
  if (!id) return { status: 'pass', reason: 'no internal id' };
  const findings = [{ class: 'internal_id', start: id.index, end: id.index + id[0].length }];
  return { status: 'fail', reason: `shows the internal id ${id[0]}`, findings };
}
