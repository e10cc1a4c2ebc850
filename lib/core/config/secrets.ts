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

  isEmpty(): boolean {
    return this.spellings.size === 0;
  }

  /** Replaces each secret with as many asterisks, so positions in the text stay right. */
  mask<T>(value: T): T {
    const longestFirst = [...this.spellings].sort((a, b) => b.length - a.length);
    const hideAll = (text: string): string => longestFirst.reduce(hide, text);
    return mapStrings(value, hideAll, hideAll) as T;
  }
}

function hide(text: string, secret: string): string {
  const hidden = text.replaceAll(secret, '*'.repeat(secret.length));
  // A quotation that was cut short may end in the start of a secret.
  return hidden.replace(/[^…]*…/gy, (piece) => {
    const start = piece.lastIndexOf(secret.slice(0, SHORTEST_SECRET));
    return start >= 0 && secret.startsWith(piece.slice(start, -1))
      ? `${piece.slice(0, start).padEnd(piece.length - 1, '*')}…`
      : piece;
  });
}
