import { mapStrings } from '../values';
import { type Reference, referencesIn, replaceReferences } from './references';

export type ReferenceReader = (reference: Reference) => Promise<string>;

// Shorter values, such as a port, are no credentials, and masking them would spoil figures in answers.
const SHORTEST_SECRET = 6;

/** Resolves references, and remembers the values so that they can be kept out of whatever is stored or shown. */
export class Secrets {
  private readonly spellings = new Set<string>();

  constructor(private readonly read: ReferenceReader) {}

  async resolve<T>(value: T): Promise<T> {
    const values = new Map<string, string>();
    for (const reference of referencesIn(value)) {
      const resolved = await this.read(reference);
      values.set(JSON.stringify(reference), resolved);
      if (reference.kind === 'secret' || resolved !== reference.fallback) this.remember(resolved);
    }
    const fill = (text: string): string => replaceReferences(text, (found) => values.get(JSON.stringify(found)) ?? '');
    return mapStrings(value, fill) as T;
  }

  remember(secret: string): void {
    const bare = secret.trim().replace(/^(Bearer|Basic) /i, '');
    if (bare.length < SHORTEST_SECRET) return;
    for (const spelling of [bare, encodeURIComponent(bare), JSON.stringify(bare).slice(1, -1)]) {
      this.spellings.add(spelling);
    }
  }

  /** Replaces each secret with as many asterisks, so positions in the text stay right. */
  mask<T>(value: T): T {
    if (this.spellings.size === 0) return value;
    const longestFirst = [...this.spellings].sort((a, b) => b.length - a.length);
    const hide = (text: string, secret: string): string => text.replaceAll(secret, '*'.repeat(secret.length));
    return mapStrings(value, (text) => longestFirst.reduce(hide, text)) as T;
  }
}
