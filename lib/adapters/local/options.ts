import type { Config } from '../../core/config/schema';
import type { ResultSink } from '../../core/run/summary';

export interface Progress {
  readonly suite: string;
  readonly done: number;
  readonly total: number;
}

export interface LocalOptions {
  /**
   * The folder that runs are stored in.
   * @default `.ninefold` in the working folder
   */
  readonly store?: string;
  /** Receives every result, in groups. */
  readonly onResults?: ResultSink;
  readonly onWarning?: (message: string) => void;
}

export interface SuiteOptions extends LocalOptions {
  readonly config: Config;
  /** @default every suite */
  readonly suites?: readonly string[];
  readonly onProgress?: (progress: Progress) => void;
  /** Stops the run. What was done is kept. */
  readonly signal?: AbortSignal;
}
