/** What can be switched on to make the assistant go wrong. */
export const FAULTS = {
  'bad-refresh': 'The nightly load puts each quarter one row out, so the tools return the wrong figures.',
  'wrong-scale': 'Answers add "Million" to each amount.',
  'parent-account': 'The resolver gives the parent where a subsidiary was asked for.',
  'no-tickers': 'The resolver does not know ticker symbols.',
  outage: 'Every request fails.',
} as const;

export type Fault = keyof typeof FAULTS;

export function parseFaults(list: string = ''): Fault[] {
  const names = list.split(',').flatMap((name) => name.trim() || []);
  const unknown = names.find((name) => !Object.hasOwn(FAULTS, name));
  if (unknown) throw new Error(`No fault is named "${unknown}". Use: ${Object.keys(FAULTS).join(', ')}.`);
  return names as Fault[];
}
