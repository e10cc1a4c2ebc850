import { Glossary } from '../glossary';
import type { FactsOptions } from '../options';
import { readTimes } from '../text/times';
import { EMPTY_WORDS, METRIC_WORDS, wordsOf } from '../text/words';
import { assertionsOf } from './wording';

const SUBJECT =
  /\b([A-Z][\w&-]+)\**(?:['’]s\b| (?:spent|had|has|reported|earned|paid|owes|made|sold|posted|generated|renews)\b)/g;
const NOT_NAMES = /^(?:let|today|yesterday|quarter|month|week|account|customer|company|client|team|one|nobody)$/;

/** Whether the text is about someone who is not among these words, as "Contoso spent" and "Contoso's" are. */
export function isAboutAnother(text: string, known: string): boolean {
  const knownWords = wordsOf(known);
  const isName = (word: string): boolean =>
    !knownWords.includes(word) && !EMPTY_WORDS.has(word) && !METRIC_WORDS.has(word) && !NOT_NAMES.test(word);
  return [...text.matchAll(SUBJECT)].some(
    ([, name = '']) => readTimes(name).length === 0 && wordsOf(name).some(isName),
  );
}

/** Tells which of several names a text uses. The longest wins, and an alias counts as its name. */
export class Names {
  private readonly glossary: Glossary;

  constructor(known: NonNullable<FactsOptions['entities']>, expected: readonly (string | undefined)[]) {
    const spelling = (name: string): string => wordsOf(name).join(' ');
    const spellings = Object.entries(known).flatMap(([name, { aliases = [] }]) => [name, ...aliases].map(spelling));
    const added = expected.flatMap((name) => (name && !spellings.includes(spelling(name)) ? [[name, {}]] : []));
    this.glossary = new Glossary({ entities: { ...known, ...Object.fromEntries(added) } });
  }

  /** Whether the first of these texts that names any of them names this one. Undefined if none does. */
  isMeant(name: string, texts: readonly string[]): boolean | undefined {
    const namesIn = (text: string): string[] => this.glossary.entitiesIn(wordsOf(text));
    const [own] = namesIn(name);
    if (own === undefined) return texts.some((text) => assertionsOf(name, text).length > 0) || undefined;
    return texts
      .map(namesIn)
      .find((found) => found.length > 0)
      ?.includes(own);
  }
}
