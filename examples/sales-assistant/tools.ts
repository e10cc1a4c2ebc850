import type { ToolCall } from '../../lib';
import {
  ACCOUNTS,
  type Account,
  currentRefresh,
  type Metric,
  QUARTERS,
  type Quarter,
  type SalesRow,
  salesRow,
  type Territory,
} from './data';
import type { Fault } from './faults';

export type Match = Pick<Account, 'id' | 'name' | 'territory'>;

function mentions(text: string, name: string | undefined): boolean {
  return name !== undefined && new RegExp(`\\b${name}\\b`, 'i').test(text);
}

/** The assistant's tools, for one request. Each call is recorded, as a real agent's trace would have it. */
export class Tools {
  readonly calls: ToolCall[] = [];

  constructor(readonly faults: readonly Fault[]) {}

  /** The accounts that a text names. A shared first word, such as "Corvane", matches each of them. */
  resolveAccount(query: string): Match[] {
    const knowsTickers = !this.faults.includes('no-tickers');
    const named = ACCOUNTS.filter(
      ({ name, alias, ticker }) =>
        mentions(query, name) || mentions(query, alias) || (knowsTickers && mentions(query, ticker)),
    );
    // A subsidiary's name holds its parent's.
    const family = (account: Account): Account[] => named.filter((other) => other.parent === account.name);
    const exact = named.filter((account) => !family(account).some((child) => mentions(query, child.name)));
    const loose = ACCOUNTS.filter(({ name, parent }) => !parent && mentions(query, name.split(' ')[0]));
    const found = (exact.length > 0 ? exact : loose).map((account) =>
      this.faults.includes('parent-account')
        ? (ACCOUNTS.find(({ name }) => name === account.parent) ?? account)
        : account,
    );
    const matches = found.map(({ id, name, territory }) => ({ id, name, territory }));
    return this.record('resolve_account', { query }, { matches }).matches;
  }

  querySales(account: string): SalesRow[] {
    return this.record('query_sales', { account }, { rows: QUARTERS.map((period) => this.loadedRow(account, period)) })
      .rows;
  }

  getCustomer(account: string): Account | undefined {
    return this.record(
      'get_customer',
      { account },
      ACCOUNTS.find(({ name }) => name === account),
    );
  }

  rankAccounts(metric: Metric, period: Quarter, limit: number, territory?: Territory): SalesRow[] {
    const top = ACCOUNTS.filter((account) => !territory || account.territory === territory)
      .map(({ name }) => this.loadedRow(name, period))
      .sort((a, b) => b[metric] - a[metric])
      .slice(0, limit);
    const rows = top.map((row) => ({ account: row.account, period, [metric]: row[metric], currency: row.currency }));
    this.record('rank_accounts', { metric, period, limit, territory }, { rows });
    return top;
  }

  private loadedRow(account: string, period: Quarter): SalesRow {
    const shift = this.faults.includes('bad-refresh') ? 1 : 0;
    const refresh = currentRefresh() - (this.faults.includes('stale-tool') ? 1 : 0);
    return { ...salesRow(account, QUARTERS.at(QUARTERS.indexOf(period) - shift) ?? period, refresh), period };
  }

  private record<Output>(name: string, input: object, output: Output): Output {
    this.calls.push({ name, input, output });
    return output;
  }
}
