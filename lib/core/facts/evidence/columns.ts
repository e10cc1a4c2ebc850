import type { Figure } from '../text/figures';
import type { Period } from '../text/periods';

/** What the top of a flattened table says of its columns. */
export interface Header {
  readonly periods: readonly Period[];
  /** Whether a column of references to notes stands before the amounts. */
  readonly hasNotes: boolean;
}

export interface Cell {
  readonly figure: Figure;
  readonly value: number;
  readonly column: number;
  readonly period?: Period;
}

const DASH = /(?<!\S)[$€£]?[—–-]{1,2}%?(?!\S)/g;
const DASHES_BEFORE = /(?:\s[\s$€£]*[—–-]{1,2})+\s[\s$€£(]*$/;
const DASHES_AFTER = /^[\s)%]*(?:\s[\s$€£]*[—–-]{1,2}%?(?!\S))+/;
const ENDS_MID_TITLE = /\b(?:and|of|notes?|at|to)\s[$€£\s]*$|\($/i;
const LARGEST_NOTE = 50;
const REACH = 60;

function dashesIn(text: string = ''): number {
  return text.match(DASH)?.length ?? 0;
}

function couldBeNote({ value, step, currency, unit }: Figure): boolean {
  return step === 1 && value > 0 && value <= LARGEST_NOTE && !currency && !unit;
}

/** The run with a gap for each dash, which stands for an empty cell. */
function slotsOf(text: string, run: readonly Figure[]): (Figure | undefined)[] {
  const gaps = (count: number): undefined[] => Array.from({ length: count });
  const slots = run.flatMap((figure, index) => {
    const previous = run[index - 1];
    const before = previous
      ? text.slice(previous.end, figure.start)
      : DASHES_BEFORE.exec(text.slice(Math.max(figure.start - REACH, 0), figure.start))?.[0];
    return [...gaps(dashesIn(before)), figure];
  });
  return [...slots, ...gaps(dashesIn(DASHES_AFTER.exec(text.substr(run.at(-1)?.end ?? 0, REACH))?.[0]))];
}

/**
 * Puts a run of figures under the header's columns. A note's number, or a figure that ends the row's title, is left
 * out. Unless the rest lines up the cells have no period: a wrong one is worse than none.
 */
export function cellsOf(text: string, run: readonly Figure[], { periods, hasNotes }: Header): Cell[] {
  const all = slotsOf(text, run);
  const [first] = all;
  const before = first ? text.slice(Math.max(first.start - 12, 0), first.start) : '';
  const mayBeNote = first !== undefined && (hasNotes || /\bnotes?\s$/i.test(before)) && couldBeNote(first);
  const mayEndTitle =
    first !== undefined && ENDS_MID_TITLE.test(before) && (!before.endsWith('(') || Math.abs(first.value) < 10);
  const hasExtra = all.length === periods.length + 1 && (mayBeNote || mayEndTitle);
  const slots = hasExtra ? all.slice(1) : all;
  const linesUp = slots.length === periods.length && (hasExtra || !mayBeNote);
  return slots.flatMap((figure, column) =>
    figure
      ? {
          figure,
          value: text[figure.start - 1] === '(' ? -Math.abs(figure.value) : figure.value,
          column,
          period: linesUp ? periods[column] : undefined,
        }
      : [],
  );
}

/** Whether a figure with dashes beside it fills a row of this header on its own. */
export function fillsRow(text: string, figure: Figure, { periods }: Header): boolean {
  return periods.length > 1 && slotsOf(text, [figure]).length === periods.length;
}
