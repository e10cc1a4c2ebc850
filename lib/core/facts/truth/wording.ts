import { pattern } from '../text/pattern';
import type { Span } from '../text/times';
import { wordsOf } from '../text/words';

// Ways in which a text can hold the expected words, and not assert them.
const DENIED_BEFORE = pattern('i')`
  (?:\b(?:not|never|no longer|non|previously|formerly)|n['’]t)[\s*_-]+(?:(?:yet|been|be|being|an?
  |\w+ly)[\s*_]+)*$|\b(?:will|would|should|may|might|could|to) (?:be|become)[\s*_]+$|\b(?:whether
  |if)\b[^.,;:\n]*$`;
const DENIED_AFTER = /^[\s*_]*(?:until\b|[:|?][\s*_]*(?:no|false)\b(?! \w))/i;
const SMALL_COUNTS = [
  /(?:\b(?:no|zero)|(?:n['’]t|\bnot)(?: \w+)? any)((?: \p{L}+){1,2})/giu,
  /\b(?:one|a single)((?: \p{L}+){1,2})/giu,
];
const BARE_COUNTS = [/^\W*(?:none|zero|nothing)\b/i, /^\W*one\W*$/i];
const NOT_KNOWING = /\b(?:access|information|data|records?|way|idea|details?|visibility)\b/i;

/** Where the text asserts the phrase: as whole words, in any letter case, and neither denied nor yet to come. */
export function assertionsOf(phrase: string, text: string): Span[] {
  const words = phrase.match(/[\p{L}\p{N}]+|[+#]+|\p{Extended_Pictographic}/gu) ?? [];
  // "Cancelled" is also spelt "canceled".
  const spelt = words
    .map((word) => word.replaceAll('+', '\\+').replace(/ll(?=ed$|ing$)|l(?=ed$|ing$)/i, 'll?'))
    .join('[^\\p{L}\\p{N}]*');
  const letter = '[\\p{Script=Latin}\\p{Script=Cyrillic}\\p{N}]';
  return [...(spelt ? text.matchAll(new RegExp(`(?<!${letter})${spelt}(?!${letter})`, 'giu')) : [])]
    .map((match) => ({ start: match.index, end: match.index + match[0].length }))
    .filter(
      ({ start, end }) =>
        !DENIED_BEFORE.test(text.slice(Math.max(start - 80, 0), start)) && !DENIED_AFTER.test(text.substr(end, 20)),
    );
}

/** Where the text says "no tickets" or "one ticket" of something in the subject. Such words are not read as figures. */
export function smallCountsOf(count: number, subject: string, text: string): Span[] {
  const phrase = SMALL_COUNTS[count];
  if (!phrase) return [];
  if (BARE_COUNTS[count]?.test(text)) return [{ start: 0, end: 1 }];
  const counted = wordsOf(subject);
  return [...text.matchAll(phrase)]
    .filter(([, what = '']) => !NOT_KNOWING.test(what) && wordsOf(what).some((word) => counted.includes(word)))
    .map((match) => ({ start: match.index, end: match.index + match[0].length }));
}
