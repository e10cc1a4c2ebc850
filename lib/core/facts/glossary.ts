import type { FactsOptions } from './options';
import { wordsOf } from './text/words';

interface Name {
  readonly canonical: string;
  readonly words: readonly string[];
  /** The words of all that it is called. */
  readonly synonyms: readonly (readonly string[])[];
  readonly isEntity: boolean;
}

/** The user's names for entities and metrics, and which entity belongs to which. */
export class Glossary {
  readonly fiscalStart: number;
  private readonly byFirstWord = new Map<string, Name[]>();
  private readonly parents = new Map<string, string>();

  constructor({ entities = {}, metrics = {}, fiscal_year_start = 1 }: FactsOptions) {
    this.fiscalStart = fiscal_year_start;
    for (const [name, { aliases = [], parent }] of Object.entries(entities)) {
      this.add(name, aliases, true);
      if (parent) this.parents.set(name, parent);
      if (parent && !Object.hasOwn(entities, parent)) this.add(parent, [], true);
    }
    for (const [name, aliases] of Object.entries(metrics)) this.add(name, aliases, false);
    for (const names of this.byFirstWord.values()) names.sort((a, b) => b.words.length - a.words.length);
  }

  /** The words, and beside each name among them whatever else it is called. */
  expand(words: readonly string[]): readonly string[] {
    const others = this.namesIn(words).flatMap(({ synonyms }) => synonyms.flat());
    return others.length === 0 ? words : [...words, ...new Set(others.filter((word) => !words.includes(word)))];
  }

  entitiesIn(words: readonly string[]): string[] {
    return this.namesIn(words).flatMap(({ canonical, isEntity }) => (isEntity ? canonical : []));
  }

  areRelated(a: string, b: string): boolean {
    return this.parents.get(a) === b || this.parents.get(b) === a;
  }

  private add(canonical: string, aliases: readonly string[], isEntity: boolean): void {
    const synonyms = [canonical, ...aliases].map(wordsOf);
    for (const words of synonyms) {
      const [first] = words;
      if (first)
        this.byFirstWord.set(first, [...(this.byFirstWord.get(first) ?? []), { canonical, words, synonyms, isEntity }]);
    }
  }

  // The longest name wins, so a subsidiary's name is no mention of the parent whose name it starts with.
  private namesIn(words: readonly string[]): Name[] {
    const found: Name[] = [];
    for (let index = 0; index < words.length && this.byFirstWord.size > 0; ) {
      const name = this.byFirstWord
        .get(words[index] ?? '')
        ?.find((each) => each.words.every((word, n) => words[index + n] === word));
      if (name) found.push(name);
      index += name?.words.length ?? 1;
    }
    return found;
  }
}
