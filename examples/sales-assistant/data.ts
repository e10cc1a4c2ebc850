// The books of a made-up software company. Every account and figure is invented.
import { createHash } from 'node:crypto';

export const TERRITORIES = ['east', 'west', 'north'] as const;
export const QUARTERS = ['2026-Q1', '2026-Q2', '2026-Q3', '2026-Q4'] as const;
export const METRICS = ['sales_revenue', 'adjusted_sales_revenue', 'open_pipeline', 'support_spend'] as const;

export type Territory = (typeof TERRITORIES)[number];
export type Quarter = (typeof QUARTERS)[number];
export type Metric = (typeof METRICS)[number];

export interface Account {
  readonly id: string;
  readonly name: string;
  readonly ticker: string;
  readonly alias?: string;
  readonly parent?: string;
  readonly territory: Territory;
  readonly tier: string;
  readonly renewal_date: string;
  readonly open_tickets: number;
}

export type SalesRow = { readonly account: string; readonly period: Quarter; readonly currency: 'USD' } & Record<
  Metric,
  number
>;

const NAMES: readonly Pick<Account, 'name' | 'ticker' | 'alias' | 'parent'>[] = [
  { name: 'Alderwick Foods', ticker: 'ALDF', alias: 'AW Foods' },
  { name: 'Alderwick Foods Canada', ticker: 'ALDC', parent: 'Alderwick Foods' },
  { name: 'Brindlemoor Steel', ticker: 'BRMS', alias: 'BM Steel' },
  { name: 'Corvane Freight', ticker: 'CVFR' },
  { name: 'Corvane Biotech', ticker: 'CVBT' },
  { name: 'Dunmarrow Energy', ticker: 'DNMW', alias: 'Dunmarrow Power' },
  { name: 'Dunmarrow Energy Services', ticker: 'DNMS', parent: 'Dunmarrow Energy' },
  { name: 'Eskerly Hotels', ticker: 'ESKH' },
  { name: 'Fenwhistle Media', ticker: 'FNWM', alias: 'FW Media' },
  { name: 'Glimmerton Optics', ticker: 'GLMO' },
  { name: 'Harrowgale Bank', ticker: 'HGLB' },
  { name: 'Harrowgale Mining', ticker: 'HGLM' },
  { name: 'Ivorhythe Pharma', ticker: 'IVHP', alias: 'IH Pharma' },
  { name: 'Juniperra Retail', ticker: 'JNPA' },
  { name: 'Kestrelwood Air', ticker: 'KSWA' },
  { name: 'Kestrelwood Air Cargo', ticker: 'KSWC', parent: 'Kestrelwood Air' },
  { name: 'Lanternby Games', ticker: 'LNBG' },
  { name: 'Mossgrave Marine', ticker: 'MSGM' },
  { name: 'Mossgrave Textiles', ticker: 'MSGT' },
  { name: 'Nettlecombe Telecom', ticker: 'NTCT', alias: 'NC Telecom' },
  { name: 'Orrisdell Robotics', ticker: 'ORDR' },
];

const TYPICAL: Record<Metric, number> = {
  sales_revenue: 900_000,
  adjusted_sales_revenue: 820_000,
  open_pipeline: 2_400_000,
  support_spend: 700,
};

/** A number from 0 to 1 that depends only on the text. */
function drawn(text: string): number {
  return createHash('sha256').update(text).digest().readUInt32BE() / 2 ** 32;
}

export const ACCOUNTS: readonly Account[] = NAMES.map((names, index) => ({
  id: `ACC-${1001 + index}`,
  ...names,
  territory: TERRITORIES[index % TERRITORIES.length] ?? 'east',
  tier: ['Standard', 'Business', 'Enterprise'][Math.floor(drawn(`${names.name} tier`) * 3)] ?? 'Standard',
  renewal_date: new Date(Date.UTC(2027, 1, 1 + Math.floor(drawn(`${names.name} renewal`) * 330)))
    .toISOString()
    .slice(0, 10),
  open_tickets: 2 + Math.floor(drawn(`${names.name} tickets`) * 30),
}));

const FIRST_REFRESH = 52;

/** The number of the latest weekly refresh. Each one restates every amount by a few percent. */
export function currentRefresh(): number {
  return Number(process.env.SALES_REFRESH ?? FIRST_REFRESH);
}

export function salesRow(account: string, period: Quarter, refresh: number = currentRefresh()): SalesRow {
  const size = (0.3 + 2 * drawn(account)) * 1.03 ** (refresh - FIRST_REFRESH);
  const amounts = METRICS.map((metric) => [
    metric,
    Math.round(TYPICAL[metric] * size * (70 + 60 * drawn(account + period + metric))) / 100,
  ]);
  return { account, period, currency: 'USD', ...Object.fromEntries(amounts) };
}
