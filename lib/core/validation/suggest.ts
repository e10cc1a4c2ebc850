import { distance } from 'fastest-levenshtein';

/** `Must-Pass`, `must pass` and `mustPass` all become `must_pass`. */
export function snakeCase(key: string): string {
  return key
    .trim()
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .replace(/[\s-]+/g, '_')
    .toLowerCase();
}

/** The known word that `word` is a slip of the fingers away from. */
export function misspellingOf(word: string, known: readonly string[]): string | undefined {
  const typed = snakeCase(word);
  const sorted = (text: string): string => [...text].sort().join('');
  const edits = (candidate: string): number => {
    const count = distance(typed, snakeCase(candidate));
    return count === 2 && sorted(typed) === sorted(candidate) ? 1 : count;
  };
  const [best] = known.toSorted((a, b) => edits(a) - edits(b));
  return best !== undefined && edits(best) <= (best.length > 6 ? 2 : 1) ? best : undefined;
}

/** A sentence that names the likeliest known word, or else all of them. */
export function suggestion(word: string, known: readonly string[]): string {
  const typed = snakeCase(word);
  const likeliest =
    misspellingOf(word, known) ??
    known.find((candidate) => typed.length > 2 && (candidate.startsWith(typed) || typed.startsWith(`${candidate}_`)));
  return likeliest ? `Did you mean "${likeliest}"?` : `Use one of: ${known.join(', ')}.`;
}
