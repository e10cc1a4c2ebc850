import { bareFigure, type Figure, scan } from '../text/figures';
import { currencyOf } from '../text/money';
import { readNumeral } from '../text/numerals';
import { PERCENT } from '../text/units';

const BLANK = /^[\s$€£%*—–-]*$|^(?:n\/?a|n\/?m|null|none)$/i;
// Most cells are of this form, and need no more reading.
const PLAIN_NUMBER = /^(-)?(?:([$€£]) {0,3})?((?:[1-9]\d{0,2}(?:,\d{3})*|[1-9]\d*|0)(?:\.\d+)?)( ?%)?$/;

export function isBlank(cell: string): boolean {
  return BLANK.test(cell);
}

/** The figure that a cell consists of. In a cell, brackets are a minus, and four digits need not be a year. */
export function figureOfCell(cell: string): Figure | undefined {
  const text = cell.replace(/[*_`]/g, '').trim();
  if (text.length > 40 || !/\d/.test(text)) return undefined;
  const [, minus = '', sign, digits, percent] = PLAIN_NUMBER.exec(text) ?? [];
  if (digits) {
    const figure = bareFigure(readNumeral(minus + digits), { start: 0, end: text.length });
    figure.currency = sign && currencyOf(sign);
    figure.unit = percent ? PERCENT : undefined;
    return figure;
  }
  const bracketed = /^([^\d(]*)\(([^()]*\d[^()]*)\)\s?(%?)$/.exec(text);
  const bare = bracketed ? bracketed.slice(1).join('') : text.replace(/(?<=[\d%]) ?\((?:\d|[a-z])\)$/, '');
  const [figure, another] = scan(bare).figures;
  if (
    !figure ||
    another ||
    figure.isName ||
    /[\p{L}\d]/u.test(bare.slice(0, figure.start) + bare.slice(figure.end).replace(/^x$/, ''))
  )
    return undefined;
  return bracketed ? { ...figure, value: -Math.abs(figure.value), isSigned: true } : figure;
}
