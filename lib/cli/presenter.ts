import type { LocalOptions } from '../adapters/local/options';
import type { Summary } from '../core/run/summary';
import { Examples } from './examples';
import { exitCodeOf } from './exit-codes';
import type { CommonFlags } from './flags';
import { OutFile } from './out-file';
import { ProgressBar } from './progress';
import { type Headline, scorecard } from './scorecard';
import { printable } from './terminal';

export function outcomeHeadline({ outcome }: Summary): Headline {
  return { word: outcome.toUpperCase() };
}

/** Shows one command's work: progress and warnings on standard error, and only the result on standard output. */
export class Presenter {
  readonly progress = new ProgressBar();
  private readonly examples = new Map<string, Examples>();
  private readonly out?: OutFile;

  constructor(
    private readonly flags: CommonFlags,
    inputs: readonly string[],
  ) {
    if (flags.out !== undefined) this.out = new OutFile(flags.out, inputs);
  }

  listeners(): LocalOptions {
    const { out, flags } = this;
    const onResults: LocalOptions['onResults'] = (results, { suite, lines }) => {
      out?.write(lines());
      if (flags.json) return;
      const examples = this.examples.get(suite) ?? new Examples();
      this.examples.set(suite, examples);
      for (const result of results) examples.add(result);
    };
    return {
      onResults: out || !flags.json ? onResults : undefined,
      onWarning: (message) => this.progress.interject(`warning: ${printable(message)}\n`),
    };
  }

  /** Waits for the runs, prints them, and gives the exit code. */
  async present<T extends Summary>(work: Promise<readonly T[]>, headline: (summary: T) => Headline): Promise<number> {
    const summaries = await work.finally(() => this.progress.clear());
    this.out?.commit();
    const texts = summaries.map((summary) =>
      this.flags.json
        ? `${JSON.stringify(summary)}\n`
        : scorecard(summary, headline(summary), this.examples.get(summary.suite)?.list() ?? []),
    );
    process.stdout.write(texts.join(this.flags.json ? '' : '\n'));
    return exitCodeOf(summaries.map((summary) => summary.outcome));
  }
}
