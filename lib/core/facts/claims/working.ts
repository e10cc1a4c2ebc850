import { within } from '../text/clauses';
import type { Figure } from '../text/figures';

/** An equation's side, with what it comes to under each way of reading it. */
export interface Side {
  readonly figures: readonly Figure[];
  readonly values: readonly number[];
  /** False if words had to be passed over to read it, so that it may not be all of the sum. */
  readonly isPlain: boolean;
}

const OPERATORS: readonly [RegExp, string][] = [
  [/\\(?:text|mathrm|textbf|mathbf|boxed)\{([^{}]*)\}/g, '$1'],
  [/\\(?:left|right|quad|[ ,;![\]()%$])|\*\*|[$%`&]/g, ' '],
  [/\\approx|[≈＝]|\b(?:equals|gives|comes to)\b/g, '='],
  [/\\times|\\cdot|[×·]|\b(?:times|multiplied by|x)\b/g, '*'],
  [/\\div|÷|\bdivided by\b/g, '/'],
  [/[−–]|\bminus\b/g, '-'],
  [/\bplus\b/g, '+'],
  [/\[/g, '('],
  [/\]/g, ')'],
  [/\([^()#]*\p{L}[^()#]*\)/gu, ' '],
];
const FRACTION = /\\d?frac\{([^{}]*)\}\s*\{([^{}]*)\}/g;
const ARITHMETIC = '(?:#\\d+|[-+*/^()\\s])+';
const TRAILING_WORDS = /(#\d+)(?: +\p{L}+){1,4}(?=\s*(?:[-+*/)]|$))/gu;
const MOST_FIGURES = 60;

type Token = string | number;

/** Evaluates by precedence, or else from left to right, which is how "a + b / 2" is often meant. */
function evaluate(tokens: readonly Token[], isLeftToRight: boolean): number {
  const levels = isLeftToRight ? ['+-*/', '^'] : ['+-', '*/', '^'];
  let position = 0;
  const operand = (): number => {
    const token = tokens[position++];
    if (token === '-') return -operand();
    if (token !== '(') return typeof token === 'number' ? token : Number.NaN;
    const inner = expression(0);
    return tokens[position++] === ')' ? inner : Number.NaN;
  };
  const expression = (level: number): number => {
    const operators = levels[level];
    if (!operators) return operand();
    let value = expression(level + 1);
    for (
      let token = tokens[position];
      typeof token === 'string' && operators.includes(token);
      token = tokens[position]
    ) {
      position++;
      const next = expression(level + 1);
      value = { '+': value + next, '-': value - next, '*': value * next, '/': value / next }[token] ?? value ** next;
    }
    return value;
  };
  const value = expression(0);
  return position === tokens.length ? value : Number.NaN;
}

function balanced(text: string): string {
  const excess = text.split('(').length - text.split(')').length;
  return excess > 0 ? text + ')'.repeat(excess) : '('.repeat(-excess) + text;
}

function sideOf(written: string, figures: readonly Figure[], end: 'start' | 'end'): Side | undefined {
  const text = end === 'end' ? written.replace(TRAILING_WORDS, '$1') : written;
  const [found = ''] = new RegExp(end === 'end' ? `(?<![\\d#])${ARITHMETIC}$` : `^${ARITHMETIC}`).exec(text) ?? [];
  const trimmed = balanced(found.replace(/^[\s*/+)]*(?:-\s)?|[-+*/(\s]*$/g, ''));
  const parts = trimmed.match(/#\d+|\S/g) ?? [];
  const own = parts.flatMap((part) => (part.startsWith('#') ? (figures[Number(part.slice(1))] ?? []) : []));
  if (own.length === 0 || parts.length > 4 * MOST_FIGURES) return undefined;

  const readings: ((figure: Figure) => number)[] = [
    ({ value, scale = 1 }) => value * scale,
    ({ value }) => value,
    // An outflow is often copied with its brackets, and taken away all the same.
    ({ value, scale = 1 }) => Math.abs(value) * scale,
    ({ value, scale = 1, unit }) => value * scale * (unit?.dimension === 'percent' ? unit.factor / 100 : 1),
  ];
  const values = readings.flatMap((read) => {
    const tokens = parts.flatMap((part, index): Token[] => {
      const figure = part.startsWith('#') ? figures[Number(part.slice(1))] : undefined;
      // In "5 -3" the minus was read as the figure's own.
      return figure
        ? /^[#)]/.test(parts[index - 1] ?? '') && figure.isSigned
          ? ['+', read(figure)]
          : [read(figure)]
        : [part];
    });
    return [evaluate(tokens, false), evaluate(tokens, true)];
  });
  const isPlain = text === written && !/\p{L}\s*[-+*/][\s(]*#/u.test(written.slice(-found.length - 1));
  return { figures: own, values: [...new Set(values.filter(Number.isFinite))], isPlain };
}

/** Each step of written-out arithmetic, in plain text or LaTeX: a side, and the side that it is said to equal. */
export function readWorking(answer: string, figures: readonly Figure[]): (readonly [Side, Side])[] {
  if (!/[=≈＝]|approx|equals|gives|comes to/.test(answer)) return [];
  const steps: (readonly [Side, Side])[] = [];
  // A line that starts with "=" carries on the one before.
  for (const line of answer.matchAll(/[^\n]+(?:\n\s*&?(?:[=≈]|\\approx)[^\n]*)*/g)) {
    const own = within(figures, { start: line.index, end: line.index + line[0].length }).filter(
      ({ isWord }) => !isWord,
    );
    if (own.length < 3 || own.length > MOST_FIGURES) continue;
    let text = own.reduceRight(
      (left, { start, end }, index) => `${left.slice(0, start - line.index)} #${index} ${left.slice(end - line.index)}`,
      line[0].replaceAll('#', ' '),
    );
    for (const [pattern, replacement] of OPERATORS) text = text.replace(pattern, replacement);
    for (let depth = 0; depth < 3; depth++)
      text = text.replace(FRACTION, '(($1)/($2))').replace(/\^\{([^{}]*)\}/g, '^($1)');
    const sides = text.split('=');
    for (const [index, written] of sides.slice(1).entries()) {
      const [left, right] = [sideOf((sides[index] ?? '').slice(-600), own, 'end'), sideOf(written, own, 'start')];
      if (left && right && left.figures.length > 1 && left.values.length > 0) steps.push([left, right]);
    }
  }
  return steps;
}
