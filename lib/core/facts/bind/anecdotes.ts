import type { Claim } from '../claims/claim';
import type { Evidence, Fact } from '../evidence/fact';
import { EMPTY_WORDS, wordsOf } from '../text/words';
import type { Candidate } from './operations';

// Figures in the text fields of records, such as reviews and notes. They are many and unrelated, so an answer
// quotes them, and almost any number could be made of them.

/** The text field that the fact stands in, if it does. */
export function passageOf(fact: Fact | undefined): string | undefined {
  return fact?.origin === 'prose' && fact.source.includes(' → ') ? fact.source : undefined;
}

/** Whether arithmetic joins a passage's figure to one from elsewhere, or is not spoken of. */
export function joinsAnecdotes({ operands, operation }: Candidate, isCued: boolean): boolean {
  const passages = new Set(operands.map(({ passage }) => passage));
  if (passages.size === 1 && passages.has(undefined)) return false;
  const isShown = operands.every(({ isStated }) => isStated);
  const isTotal = operation === 'sum' || operation === 'average';
  return !isCued || !(isTotal ? isShown || passages.size === 1 : isShown && passages.size === 1);
}

/** Whether a passage gives a figure in the same unit and words, so that a small one is a quotation too. */
export function retellsAPassage({ figure, clause, sentence }: Claim, { facts }: Evidence): boolean {
  if (figure.isWord || /\b(?:days|hours) (?:a|per) (?:week|day)|\bopen\b/i.test(sentence) || / of the\b/.test(clause))
    return false;
  const words = wordsOf(clause).filter((word) => !EMPTY_WORDS.has(word));
  const isAlike = (fact: Fact): boolean => fact.unit === figure.unit && !fact.currency && !fact.date;
  const sharedBy = ({ labels }: Fact): number =>
    labels
      .filter(({ text }) => text.includes(' '))
      .reduce(
        (most, { allWords }) =>
          Math.max(most, allWords.filter((word) => words.includes(word) && word !== 'review').length),
        0,
      );
  return facts.some((fact) => passageOf(fact) && isAlike(fact) && sharedBy(fact) >= (figure.unit ? 1 : 2));
}
