import { Glossary } from '../glossary';
import type { FactsOptions } from '../options';
import { wordsOf } from '../text/words';

const NEGATION = / (?:not|never|no longer|non|\w+n t)(?: (?:yet|been|be|currently|now|an?))*$/;

function spaced(text: string): string {
  const words = text
    .normalize('NFKC')
    .toLowerCase()
    .match(/\p{Script=Han}|(?:(?!\p{Script=Han})[\p{L}\p{N}])+/gu);
  return ` ${words?.join(' ') ?? text.trim()} `;
}

/** Whether the text has the phrase as whole words, and not after a "not". */
export function affirms(text: string, phrase: string): boolean {
  return spaced(text)
    .split(spaced(phrase))
    .slice(0, -1)
    .some((before) => !NEGATION.test(before.slice(-60)));
}

/** Tells which of several names a text uses. The longest wins, and an alias counts as its name. */
export class Names {
  private readonly glossary: Glossary;

  constructor(known: NonNullable<FactsOptions['entities']>, expected: readonly (string | undefined)[]) {
    const spellings = Object.entries(known).flatMap(([name, { aliases = [] }]) => [name, ...aliases].map(spaced));
    const added = expected.flatMap((name) => (name && !spellings.includes(spaced(name)) ? [[name, {}]] : []));
    this.glossary = new Glossary({ entities: { ...known, ...Object.fromEntries(added) } });
  }

  /** Whether the first of these texts that names any of them names this one. Undefined if none does. */
  isMeant(name: string, texts: readonly string[]): boolean | undefined {
    const namesIn = (text: string): string[] => this.glossary.entitiesIn(wordsOf(text));
    const [own] = namesIn(name);
    if (own === undefined) return texts.some((text) => affirms(text, name)) || undefined;
    return texts
      .map(namesIn)
      .find((found) => found.length > 0)
      ?.includes(own);
  }
}
