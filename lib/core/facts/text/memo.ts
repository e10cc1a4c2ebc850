const MOST_ENTRIES = 5000;
const LONGEST_KEY = 120;

/** Remembers a pure function's results for short texts. Keys, headers and names recur in every row and every answer. */
export function memoised<T>(compute: (text: string) => T): (text: string) => T {
  const known = new Map<string, T>();
  return (text) => {
    if (text.length > LONGEST_KEY) return compute(text);
    let value = known.get(text);
    if (value === undefined) {
      if (known.size >= MOST_ENTRIES) known.clear();
      value = compute(text);
      known.set(text, value);
    }
    return value;
  };
}
