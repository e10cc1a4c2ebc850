import { EMPTY_WORDS, METRIC_WORDS, wordsOf } from '../text/words';
import type { Label } from './fact';

const PROPER_NAME = /^\p{Lu}[\p{L}'’]+(?: [\p{Lu}\d][\p{L}\d'’]*){1,2}$/u;
const CAPITALISED = /\p{Lu}[\p{L}\d]+/gu;

/**
 * "Tom" is Tom Becker and "S3" is Amazon S3, where the conversation uses only that part, with its capital, and no
 * other name has it. Such a label then needs only that word to be named.
 */
export function shortenNames(labels: Iterable<Label>, conversation: string): void {
  const all = [...labels];
  const names = all.filter(({ role, text }) => role === 'entity' && PROPER_NAME.test(text));
  if (names.length === 0) return;
  const said = new Set(wordsOf(conversation));
  const capitalised = new Set((conversation.match(CAPITALISED) ?? []).flatMap(wordsOf));
  const owners = new Map<string, number>();
  for (const { allWords } of all)
    for (const word of allWords) if (capitalised.has(word)) owners.set(word, (owners.get(word) ?? 0) + 1);
  for (const label of names) {
    const isShortName = (word: string, index: number): boolean =>
      (index === 0 || /[a-z]\d/.test(word)) &&
      owners.get(word) === 1 &&
      !METRIC_WORDS.has(word) &&
      !EMPTY_WORDS.has(word);
    const short = label.words.find(isShortName);
    if (short && !label.words.every((word) => said.has(word) && !/^\d+$/.test(word))) label.words = [short];
  }
}
