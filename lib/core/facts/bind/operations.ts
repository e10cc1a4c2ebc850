import { formatNumber } from '../explain';
import { pattern } from '../text/pattern';
import type { Period } from '../text/periods';

export type Operation =
  'sum' | 'difference' | 'average' | 'ratio' | 'change' | 'product' | 'run rate' | 'compound growth';

/** A figure that arithmetic can start from: one that the answer or question states, or a fact. */
export interface Operand {
  readonly value: number;
  readonly scale?: number;
  /** Whether it may be in thousands or millions without saying so. */
  readonly mayBeScaled: boolean;
  readonly isPercent: boolean;
  readonly isStated: boolean;
  /** Stated as a small count or with a unit, so that it is no amount of money. */
  readonly isCount?: boolean;
  readonly period?: Period;
  /** The text field of a record that it comes from. */
  readonly passage?: string;
}

export interface Candidate {
  readonly operation: Operation;
  readonly operands: readonly Operand[];
  readonly value: number;
  /** `amount`: in the operands' scale. `points`: in percent already. `ratio`: a pure number. */
  readonly kind: 'amount' | 'points' | 'ratio';
}

const CUES: readonly [RegExp, readonly Operation[]][] = [
  [
    pattern('i')`
      \b(?:total(?:s|l?ed|l?ing)?|sum|combined|together|altogether|overall|cumulative|aggregate|add(?:s|ed|ing)?
      |plus|both|across|in all)\b|合计|总`,
    ['sum', 'product'],
  ],
  [
    pattern('i')`
      \b(?:chang|differ|increas|decreas|declin|gr[eo]w|ris[ei]|rose|f[ae]ll|drop|gain|improv|reduc|compar
      |vari[ae]|exceed|remain|sav[ei]|refund|trend|jump|climb)\w*|\b(?:up|down|(?<!(?:me|us|learn|know
      |read) )more(?! (?:about|info|detail))|less|fewer|higher|lower|minus|gap|left|versus|vs|yoy|qoq|mom|ahead
      |behind|short|excluding|outside|without)\b|-(?:on|over)-|增|降|差`,
    ['difference', 'change'],
  ],
  [/\b(?:averag\w+|mean|avg)\b|平均/i, ['average']],
  [
    pattern('i')`
      \b(?:ratio|percent\w*|proportion|share|fraction|margin|rate|per|times|turnover|divid\w+|yield|return on
      |represent\w*|accounts? for|constitut\w+|each)\b|%\s*of|占|率`,
    ['ratio', 'change', 'product'],
  ],
  [
    pattern('i')`
      \b(?:run[- ]rate|annuali[sz]\w+|annual(?:ly)?|monthly|weekly|daily|project\w+|extrapolat\w+|on (?:pace
      |track)|(?:per|a|each|full) (?:year|month|week|day|quarter))\b`,
    ['run rate'],
  ],
  [/\b(?:cagr|compound\w*)\b/i, ['compound growth']],
];

/** The operations that a text speaks of. */
export function operationsIn(text: string): Set<Operation> {
  // As in a product's name.
  const words = text.replace(/(?<=\w )Plus\b/g, '');
  return new Set(CUES.flatMap(([cue, operations]) => (cue.test(words) ? operations : [])));
}

const PERIODS_IN_A_YEAR = [4, 12, 52, 365, 3, 30];

export function ofOne(a: Operand): Candidate[] {
  const operands = [a];
  if (a.isPercent) return [{ operation: 'difference', operands, value: 100 - a.value, kind: 'points' }];
  const values = PERIODS_IN_A_YEAR.flatMap((count) => [a.value * count, a.value / count]);
  return values.map((value) => ({ operation: 'run rate', operands, value, kind: 'amount' }));
}

/** The second operand's value in the first one's scale. One with no scale is taken to share the other's. */
function inScaleOf(a: Operand, b: Operand): number {
  return a.scale && b.scale ? (b.value * b.scale) / a.scale : a.scale && !b.mayBeScaled ? b.value / a.scale : b.value;
}

export function ofTwo(first: Operand, second: Operand): Candidate[] {
  const [a, b] =
    first.isPercent || (!first.scale && second.scale && !second.isPercent) ? [second, first] : [first, second];
  const operands = [a, b];
  const make = (operation: Operation, kind: Candidate['kind'], ...values: number[]): Candidate[] =>
    values.map((value) => ({ operation, operands, value, kind }));
  if (b.isPercent && !a.isPercent) {
    const share = b.value / 100;
    return make(
      'product',
      'amount',
      a.value * share,
      a.value * (1 + share),
      a.value * (1 - share),
      a.value / share,
      a.value / (1 + share),
    );
  }
  const [x, y] = [a.value, inScaleOf(a, b)];
  const kind = a.isPercent ? 'points' : 'amount';
  // A cost may be written with or without its minus.
  const flipped = x < 0 !== y < 0;
  return [
    ...make('sum', kind, x + y, ...(flipped ? [x - y] : [])),
    ...make('difference', kind, x - y, ...(flipped ? [x + y] : [])),
    ...make('average', kind, (x + y) / 2),
    ...make('change', 'ratio', (x - y) / y, (y - x) / x),
    ...make('ratio', 'ratio', x / y, y / x, x / (x + y), y / (x + y)),
    ...(a.isPercent ? [] : make('product', 'amount', x * b.value, x / b.value, ...(a.scale ? [] : [y / x]))),
  ];
}

/** The yearly rates that a change amounts to. They are many, so they are worked out only where one is spoken of. */
export function compounded({ operation, operands, value }: Candidate): Candidate[] {
  if (operation !== 'change') return [];
  const years = Math.abs((operands[0]?.period?.year ?? 0) - (operands[1]?.period?.year ?? 0));
  const spans = years > 1 && years < 30 ? [years] : [2, 3, 4, 5];
  return spans.map((span) => ({
    operation: 'compound growth',
    operands,
    value: (1 + value) ** (1 / span) - 1,
    kind: 'ratio',
  }));
}

export function ofMany(operands: readonly Operand[]): Candidate[] {
  const [first] = operands;
  if (!first || operands.some((operand) => operand.isPercent !== first.isPercent)) return [];
  const sum = operands.reduce((total, operand) => total + inScaleOf(first, operand), 0);
  const kind = first.isPercent ? 'points' : 'amount';
  return [
    { operation: 'sum', operands, value: sum, kind },
    { operation: 'average', operands, value: sum / operands.length, kind },
    { operation: 'difference', operands, value: 2 * first.value - sum, kind },
  ];
}

/** Sums in which some terms are taken away, and one step done to the result of another. */
export function ofThree(a: Operand, b: Operand, c: Operand): Candidate[] {
  const operands = [a, b, c];
  if (operands.some(({ isPercent }) => isPercent)) return [];
  const [x, y, z] = [a.value, inScaleOf(a, b), inScaleOf(a, c)];
  const orders = [
    [x, y, z],
    [y, z, x],
    [z, x, y],
  ] as const;
  return orders.flatMap(([p, q, r]): Candidate[] => [
    { operation: 'difference', operands, value: p + q - r, kind: 'amount' },
    ...[(p + q) / r, (p - q) / r, r / (p + q), (2 * r) / (p + q)].map((value) => ({
      operation: 'ratio' as const,
      operands,
      value,
      kind: 'ratio' as const,
    })),
    ...[(p + q) * r, (p - q) * r, p * q + r].map((value) => ({
      operation: 'product' as const,
      operands,
      value,
      kind: 'amount' as const,
    })),
  ]);
}

export function written({ value }: Pick<Operand, 'value'>): string {
  return formatNumber(value);
}
