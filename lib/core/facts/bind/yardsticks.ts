import type { Claim } from '../claims/claim';
import { significantDigits } from './precision';

// An analyst's answer is full of round numbers that say nothing of the company: constants and rules of thumb.

const CONVERSIONS = [100, 360, 365, 1000, 1e6, 1e9];
const AFTER_OPERATOR = /(?:[×*/÷]|\bx|\\times|\\cdot|\b(?:multipl|divid)\w+ (?:\w+ ){0,3}by|\btimes)[\s({]*$/i;
const BEFORE_OPERATOR = /^[\s)}]*(?:[×*/÷](?!\*)|x\b|\\times|\\cdot)/;
const AFTER_POWER = /\^ ?[({]?$/;
const PER_DOLLAR = /\b(?:every|each|per) \W*$/i;
const CUSTOM = 'typical|general|usual|common|normal|ideal|often|industry|consider|regarded';
const STANDARD = 'benchmark|threshold|healthy|comfortabl|acceptabl|desirabl|rule of thumb|yardstick|hurdle';
const RULE_OF_THUMB = new RegExp(`\\b(?:${CUSTOM}|${STANDARD})`, 'i');
const OF_ANY_VALUE = /\b(?:an?|any) (?:[\w-]+ ){0,3}(?:ratio|value|level|reading|result|score|margin)\b|\banything\b/i;

function isConversion({ figure, start, end }: Claim, answer: string): boolean {
  if (figure.scale ? figure.value !== 1 : figure.currency || !CONVERSIONS.includes(figure.value)) return false;
  if (figure.scale || (figure.value >= 360 && figure.value <= 365)) return !figure.currency;
  return (
    AFTER_OPERATOR.test(answer.slice(Math.max(start - 40, 0), start)) || BEFORE_OPERATOR.test(answer.substr(end, 12))
  );
}

/** Whether a figure is a constant of a formula, or a level that results are judged by, as in "a ratio above 1.0". */
export function isYardstick(claim: Claim, answer: string): boolean {
  const { figure, sentence, start } = claim;
  if (isConversion(claim, answer)) return true;
  if ([1, 100].includes(figure.value) && PER_DOLLAR.test(answer.slice(Math.max(start - 12, 0), start))) return true;
  if (figure.currency || figure.scale) return false;
  if (AFTER_POWER.test(answer.slice(Math.max(start - 3, 0), start))) return true;
  const isRound = Number.isInteger(figure.value * 2);
  if (!isRound && significantDigits(figure) > 2) return false;
  const isBound = figure.hedge === 'over' || figure.hedge === 'under';
  if (isBound && (figure.value === 1 || figure.value === 100)) return true;
  const isLevel = isBound || figure.rangeWith !== undefined || figure.value % 5 === 0 || (isRound && !figure.unit);
  return isLevel && (RULE_OF_THUMB.test(sentence) || OF_ANY_VALUE.test(sentence));
}
