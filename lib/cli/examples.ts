import type { Result } from '../core/run/result';
import { clip } from '../core/values';
import { oneLine } from './terminal';

/** A trial that did not pass, cut down to what a scorecard shows. */
export interface Example {
  readonly label: string;
  readonly status: Result['status'];
  readonly mustPass: boolean;
  readonly asked: string;
  readonly reasons: readonly string[];
  readonly answered: string;
  /** Further trials that went wrong in the same way. */
  repeats: number;
}

const MOST_FAILURES = 50;
const MOST_UNSCORED = 5;
const ANSWER_LENGTH = 400;

/** The start of the answer, or the part around its first finding. */
function excerptOf({ output, verdicts }: Result): string {
  const start = verdicts.flatMap((verdict) => verdict.findings ?? [])[0]?.start ?? 0;
  const from = start > ANSWER_LENGTH * 0.8 ? start - ANSWER_LENGTH / 2 : 0;
  return clip(oneLine(`${from > 0 ? '…' : ''}${output.slice(from, from + 2 * ANSWER_LENGTH)}`), ANSWER_LENGTH);
}

function reasonsOf(result: Result): string[] {
  if (result.error !== undefined) return [result.error];
  const deciding = result.verdicts.filter((verdict) => verdict.status === result.status);
  const prefix = (name: string): string =>
    name === 'expected' || (name === 'facts' && deciding.length > 0) ? '' : `${name}: `;
  return (deciding.length > 0 ? deciding : result.verdicts).flatMap(({ evaluator, reason }) =>
    reason
      .split('\n')
      .slice(0, 10)
      .map((line) => prefix(evaluator) + line),
  );
}

/** Keeps the first few trials of a run that did not pass. Must-pass failures come first. */
export class Examples {
  private readonly mustPass = new Map<string, Example>();
  private readonly failures = new Map<string, Example>();
  private readonly unscored = new Map<string, Example>();

  add(result: Result): void {
    if (result.status === 'pass') return;
    const isUnscored = result.status === 'unscored';
    const kept = isUnscored ? this.unscored : result.must_pass ? this.mustPass : this.failures;
    const isFull = kept.size >= (isUnscored ? MOST_UNSCORED : MOST_FAILURES);
    // An agent that is down says the same thing for every case, and once is enough.
    const key = result.status === 'fail' ? `fail ${result.case_id}` : reasonsOf(result).join();
    const earlier = kept.get(key);
    if (earlier) earlier.repeats += 1;
    if (earlier || isFull) return;
    kept.set(key, {
      label: oneLine(result.case_id),
      status: result.status,
      mustPass: result.must_pass ?? false,
      asked: clip(oneLine(result.input.slice(0, 400)), 200),
      reasons: reasonsOf(result).map((reason) => clip(oneLine(reason), 400)),
      answered: excerptOf(result),
      repeats: 0,
    });
  }

  list(): Example[] {
    const byLabel = (a: Example, b: Example): number => a.label.localeCompare(b.label, 'en', { numeric: true });
    return [this.mustPass, this.failures, this.unscored].flatMap((kept) => [...kept.values()].sort(byLabel));
  }
}
