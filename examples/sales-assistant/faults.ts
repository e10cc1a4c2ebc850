/** What can be switched on to make the assistant go wrong. */
export const FAULTS = {
  'bad-refresh': 'The nightly load puts each quarter one row out, so the tools return the wrong figures.',
  'stale-tool': 'The tools go on serving the data from before the latest refresh.',
  'wrong-scale': 'Answers add "Million" to each amount.',
  'adjusted-metric': 'Answers give adjusted sales revenue as sales revenue.',
  'previous-quarter': 'Answers give the figure of the quarter before.',
  'invented-figure': 'Answers make their amounts up.',
  'run-rate': 'Answers add an annual run rate that nobody asked for.',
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
