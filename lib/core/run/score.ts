import { basename } from 'node:path';
import type { Secrets } from '../config/secrets';
import { InputError } from '../errors';
import { type Evaluator, firstCaseProblem, infoOf } from '../evaluators/evaluator';
import { readRows } from '../files/rows';
import { placeOfCase } from '../golden/build';
import { MAX_TRIALS, RecordedAnswerReader } from '../golden/recorded';
import { caseLayout } from '../golden/spelling';
import { addToJournal } from '../store/journal';
import { runIdOf, runKeys, uniqueStamp } from '../store/keys';
import { createRecord, jsonLines } from '../store/records';
import type { Store } from '../store/store';
import type { Thresholds } from './assess';
import { resultsPrefix } from './batch';
import type { RunHeader } from './plan';
import { type Attempt, judgeAttempt, type Pricing, type Result, withoutSecrets } from './result';
import { type ResultSink, Summariser, type Summary } from './summary';
import { Tally } from './tally';

export interface ScoreRequest {
  readonly file: string;
  readonly store: Store;
  readonly evaluators: readonly Evaluator[];
  readonly thresholds: Thresholds;
  readonly pricing: Pricing;
  readonly secrets: Secrets;
  readonly onResults?: ResultSink;
  readonly warn: (message: string) => void;
}

/** Reads the file, and counts what `judge` makes of each answer. */
async function* judgeRows(
  { file, evaluators, warn }: ScoreRequest,
  tally: Tally,
  judge: (attempt: Attempt) => Promise<Result>,
): AsyncGenerator<Result[]> {
  const reader = new RecordedAnswerReader(warn);
  const unnumberedTrials = new Map<string, number>();
  let isEmpty = true;
  for await (const rows of readRows(file, caseLayout)) {
    const results: Result[] = [];
    for (const row of rows) {
      const { goldenCase, transcript, passed, error, trial: given } = reader.read(row);
      let trial = given ?? unnumberedTrials.get(goldenCase.id) ?? 0;
      if (given === undefined && tally.has(goldenCase.id, trial)) unnumberedTrials.set(goldenCase.id, ++trial);
      const problem =
        tally.has(goldenCase.id, trial) || trial > MAX_TRIALS
          ? `duplicate id: trial ${trial} of it came earlier. Give each answer its own id, or its own "trial".`
          : await firstCaseProblem(evaluators, goldenCase);
      if (problem) throw new InputError(`${placeOfCase(row.place, goldenCase.id)}: ${problem}`);
      const failure = error === undefined ? undefined : ({ status: 'agent_error', message: error } as const);
      const result = await judge({ goldenCase, trial, transcript, passed, failure });
      tally.add(result);
      results.push(result);
    }
    isEmpty &&= results.length === 0;
    yield results;
  }
  if (isEmpty) throw new InputError(`${file}: no answers in it. Add a row such as {"input": "...", "output": "..."}.`);
}

/** Scores a file of recorded answers in one streaming pass, and stores the run. */
export async function scoreFile(request: ScoreRequest): Promise<Summary> {
  const { file, store, evaluators, pricing, secrets } = request;
  // A model's verdicts cost money, so a bad last row must be found before the first is judged.
  if (evaluators.some((evaluator) => evaluator.tier !== 'mechanical')) {
    for await (const _ of judgeRows({ ...request, warn() {} }, new Tally([]), (attempt) =>
      judgeAttempt(attempt, [], pricing),
    ));
  }

  const suite =
    basename(file)
      .replace(/\..*/, '')
      .replace(/[^\w-]+/g, '-')
      .slice(0, 48) || 'answers';
  const header: RunHeader = {
    run_id: runIdOf(suite, 'score', uniqueStamp()),
    suite,
    kind: 'score',
    started_at: new Date().toISOString(),
    evaluators: evaluators.map(infoOf),
    thresholds: request.thresholds,
  };
  const summariser = new Summariser(store, header);
  const log = store.openLog(resultsPrefix(header.run_id, 0));
  const judge = async (attempt: Attempt): Promise<Result> =>
    withoutSecrets(await judgeAttempt(attempt, evaluators, pricing), secrets);
  try {
    for await (const results of judgeRows(request, summariser.tally, judge)) {
      const lines = jsonLines(results);
      await Promise.all([
        log.append(lines),
        summariser.keepScores(results),
        request.onResults?.(results, { suite, lines: () => lines }),
      ]);
    }
  } finally {
    await log.close();
  }
  await createRecord(store, runKeys(header.run_id).plan, header);
  const summary = await summariser.seal();
  await addToJournal(store, summary.run_id, new Date());
  return summary;
}
