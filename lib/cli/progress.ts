import { SingleBar } from 'cli-progress';
import type { Progress } from '../adapters/local/options';

const LOG_INTERVAL_MS = 30_000;

/** One bar for all suites, on standard error. Without a terminal it is a line every half minute. */
export class ProgressBar {
  private readonly suites = new Map<string, Progress>();
  private bar?: SingleBar;
  private lastLogged = Date.now();

  update(progress: Progress): void {
    this.suites.set(progress.suite, progress);
    const all = [...this.suites.values()];
    const done = all.reduce((sum, suite) => sum + suite.done, 0);
    const total = all.reduce((sum, suite) => sum + suite.total, 0);
    const label = all.flatMap((suite) => (suite.done < suite.total ? suite.suite : [])).join(', ');
    this.show('{bar} {value}/{total} trials, about {eta_formatted} left  {label}', done, total, label);
  }

  /** For a file that is streamed, whose length is not known. */
  count(done: number): void {
    this.show('{value} answers scored', done, undefined, '');
  }

  interject(text: string): void {
    this.clear();
    process.stderr.write(text);
  }

  clear(): void {
    this.bar?.stop();
    this.bar = undefined;
  }

  private show(format: string, done: number, total: number | undefined, label: string): void {
    if (!process.stderr.isTTY) {
      if (Date.now() - this.lastLogged < LOG_INTERVAL_MS) return;
      this.lastLogged = Date.now();
      process.stderr.write(`${done}${total ? ` of ${total}` : ''} trials done\n`);
      return;
    }
    if (!this.bar) {
      const look = { barsize: 24, barCompleteChar: '█', barIncompleteChar: '░', etaBuffer: 100 };
      this.bar = new SingleBar({ format, ...look, clearOnComplete: true, linewrap: true, stream: process.stderr });
      this.bar.start(total ?? Number.MAX_SAFE_INTEGER, done, { label });
    }
    if (total) this.bar.setTotal(total);
    this.bar.update(done, { label });
  }
}
