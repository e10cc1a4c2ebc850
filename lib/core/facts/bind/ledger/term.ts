/** A row of a statement, or a formula over rows, with its value in each column. */
export interface Term {
  readonly name: string;
  /** Amounts are in units, whatever scale the statement is in. */
  readonly kind: 'amount' | 'ratio' | 'days';
  readonly values: ReadonlyMap<Column, number>;
  /** Set where the sign of a value says whether something rose or fell. */
  readonly isMovement?: boolean;
}

/** A year times ten, plus the number of columns of that year before it. Or a negative place, where no year is known. */
export type Column = number;

/** The column of a figure that stands alone, which may be set against any other. */
export const ANY_COLUMN: Column = 0;
export const COLUMNS_A_YEAR = 10;
const DAYS_A_YEAR = 365;

function combine(a: Term, b: Term, sign: string, kind: Term['kind'], apply: (x: number, y: number) => number): Term {
  const values = new Map<Column, number>();
  for (const column of (a.values.has(ANY_COLUMN) ? b : a).values.keys()) {
    const [x, y] = [a, b].map((term) => term.values.get(column) ?? term.values.get(ANY_COLUMN));
    if (x !== undefined && y !== undefined) values.set(column, apply(x, y));
  }
  return { name: `(${a.name} ${sign} ${b.name})`, kind, values };
}

export function plus(a: Term, b: Term): Term {
  return combine(a, b, '+', a.kind, (x, y) => x + y);
}

export function minus(a: Term, b: Term): Term {
  return combine(a, b, '−', a.kind, (x, y) => x - y);
}

export function over(a: Term, b: Term): Term {
  return combine(a, b, '÷', 'ratio', (x, y) => x / y);
}

export function excessOver(a: Term, b: Term): Term {
  return combine(a, b, 'against', 'ratio', (x, y) => x / y - 1);
}

export function times(a: Term, b: Term): Term {
  return combine(a, b, '×', a.kind, (x, y) => x * y);
}

function mapped(term: Term, name: string, kind: Term['kind'], apply: (value: number) => number): Term {
  return { name, kind, values: new Map([...term.values].map(([column, value]) => [column, apply(value)])) };
}

export function inDays(share: Term): Term {
  return mapped(share, `${DAYS_A_YEAR} × ${share.name}`, 'days', (value) => value * DAYS_A_YEAR);
}

export function restOf(share: Term): Term {
  return mapped(share, `(1 − ${share.name})`, 'ratio', (value) => 1 - value);
}

/** Each column's value with that of the column so many years before it. */
function sinceEarlier(term: Term, years: number, apply: (now: number, then: number) => number): Term['values'] {
  return new Map(
    [...term.values].flatMap(([column, now]): [Column, number][] => {
      const then = term.values.get(column - years * COLUMNS_A_YEAR);
      return then === undefined ? [] : [[column, apply(now, then)]];
    }),
  );
}

/** The mean of a balance at the start and the end of each year. */
export function averaged(term: Term): Term {
  return { name: `average ${term.name}`, kind: term.kind, values: sinceEarlier(term, 1, (a, b) => (a + b) / 2) };
}

export function changeIn(term: Term, years: number = 1): Term {
  const values = sinceEarlier(term, years, (now, then) => now - then);
  return { name: `the change in ${term.name}`, kind: term.kind, values, isMovement: true };
}

export function growthOf(term: Term, years: number = 1): Term {
  const values = sinceEarlier(term, years, (now, then) => (now - then) / Math.abs(then));
  return { name: `the growth of ${term.name}`, kind: 'ratio', values, isMovement: true };
}

export function compoundGrowthOf(term: Term, years: number): Term {
  const values = sinceEarlier(term, years, (now, then) => (now / then) ** (1 / years) - 1);
  return { name: `the compound growth of ${term.name}`, kind: 'ratio', values };
}

/** The sum and the mean of all years. */
export function overAllYears(term: Term): Term[] {
  const dated = [...term.values].filter(([column]) => column > 0);
  const values = (dated.length > 0 ? dated : [...term.values]).map(([, value]) => value);
  const sum = values.reduce((total, value) => total + value, 0);
  if (values.length < 2) return [];
  const mean = lone(`the mean of ${term.name}`, term.kind, sum / values.length);
  return term.kind === 'amount' ? [lone(`the sum of ${term.name}`, term.kind, sum), mean] : [mean];
}

/** One column less another of the same year, as nine months less the third quarter. */
export function withinYear(term: Term): Term {
  const values = sinceEarlier(term, 1 / COLUMNS_A_YEAR, (a, b) => a - b);
  return { name: `one column of ${term.name} less another`, kind: term.kind, values };
}

export function lone(name: string, kind: Term['kind'], value: number): Term {
  return { name, kind, values: new Map([[ANY_COLUMN, value]]) };
}
