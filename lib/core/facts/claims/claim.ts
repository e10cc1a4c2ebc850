import type { Figure } from '../text/figures';
import type { Period } from '../text/periods';
import type { Span } from '../text/times';
import type { WordCounts } from '../text/words';

/** One ring of a figure's context. */
export interface Scope {
  /** What the text puts the figure under. */
  readonly words: WordCounts;
  readonly periods: readonly Period[];
  /** All that is named nearby, also only for comparison. It can excuse a source, and cannot demand one. */
  readonly nearbyWords: WordCounts;
  readonly nearbyPeriods: readonly Period[];
}

/** A figure or date that the answer states. */
export interface Claim extends Span {
  readonly figure: Figure;
  readonly date?: Period;
  /** The figure's own stretch of its sentence, without figures and times. In a table: its row's title and its header. */
  readonly clause: string;
  readonly sentence: string;
  /** The line so far, and the lines that introduce it. */
  readonly context: string;
  /** The word right after the figure, if that could be what it counts. */
  readonly noun?: string;
  readonly direction?: 1 | -1;
  /** Whether it is what another figure is compared with, as in "up from $5". */
  readonly isBaseline: boolean;
  /** From the nearest out: the clause, the sentence, what introduces it, and then the rest with the question. */
  scopes(): readonly Scope[];
}
