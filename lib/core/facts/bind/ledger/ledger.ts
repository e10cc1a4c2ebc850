import type { Evidence, Fact, StatementLine } from '../../evidence/fact';
import type { Description } from '../description';
import { ITEMS, type ItemName } from './items';
import { COLUMNS_A_YEAR, type Column, lone, type Term } from './term';

const MOST_OF_AN_ITEM = 2;
const MOST_PROSE_READ = 200;
const MOST_COLUMNS = 10;
// A cash flow statement lists the year's movement in a balance under the balance's own name.
const MOVEMENTS = /changes? in|increase|decrease/i;

function termOf(name: string, cells: readonly Fact[], scale: number, byPlace: boolean): Term {
  // Costs are in brackets in some statements and not in others.
  const sign = cells.every(({ value }) => value <= 0) ? -1 : 1;
  const isPercent = cells.every(({ unit }) => unit?.dimension === 'percent');
  const values = new Map<Column, number>();
  for (const [place, cell] of cells.slice(0, MOST_COLUMNS).entries()) {
    if (cell.unit && !isPercent) continue;
    const value = sign * cell.value * (isPercent ? 0.01 : (cell.scale ?? scale));
    let column = (cell.period?.year ?? 0) * COLUMNS_A_YEAR;
    while (values.has(column)) column++;
    if (cell.period?.year) values.set(column, value);
    if (byPlace) values.set(-(place + 1) * COLUMNS_A_YEAR, value);
  }
  return { name, kind: isPercent ? 'ratio' : 'amount', values };
}

/** The rows of the financial statements in the evidence, as terms to calculate with. */
export class Ledger {
  private readonly cells = new Map<StatementLine, Fact[]>();
  private readonly terms = new Map<StatementLine, Term>();
  private readonly items = new Map<ItemName, Term[]>();
  private readonly hasUndatedRows: boolean;
  private reportedSales?: Term[];

  /** `scale` is that of the rows that declare none. */
  constructor(
    private readonly evidence: Evidence,
    readonly scale: number,
  ) {
    for (const fact of evidence.facts) {
      if (!fact.line) continue;
      const row = this.cells.get(fact.line);
      if (row) row.push(fact);
      else this.cells.set(fact.line, [fact]);
    }
    this.hasUndatedRows = [...this.cells.values()].some((row) => row.every(({ period }) => !period?.year));
  }

  termOf(line: StatementLine): Term {
    const term =
      this.terms.get(line) ?? termOf(line.title, this.cells.get(line) ?? [], this.scale, this.hasUndatedRows);
    this.terms.set(line, term);
    return term;
  }

  /** The rows that may be this item. Totals come first. */
  item(name: ItemName): Term[] {
    let found = this.items.get(name);
    if (!found) {
      const isTotal = ({ title }: StatementLine): number => Number(/^total/i.test(title));
      found = [...this.cells.keys()]
        .filter(({ title }) => ITEMS[name].title.test(title.toLowerCase()))
        .sort(
          (a, b) => Number(MOVEMENTS.test(a.section)) - Number(MOVEMENTS.test(b.section)) || isTotal(b) - isTotal(a),
        )
        .slice(0, MOST_OF_AN_ITEM)
        .map((line) => this.termOf(line));
      this.items.set(name, found);
    }
    return found;
  }

  /** The amounts that a report's prose gives as sales. */
  salesInProse(): Term[] {
    this.reportedSales ??= this.evidence.facts
      .filter(({ origin, scale, currency }) => origin === 'prose' && scale && currency)
      .slice(0, MOST_PROSE_READ)
      .filter(({ labels }) => labels.some(({ words }) => words.includes('sale') || words.includes('revenue')))
      .slice(0, 2 * MOST_OF_AN_ITEM)
      .map(({ value, scale = 1 }) => lone('sales', 'amount', value * scale));
    return this.reportedSales;
  }

  /** The usual items that a text speaks of, under any of their names. */
  itemsIn(text: string): Term[] {
    const plain = text.toLowerCase();
    return (Object.keys(ITEMS) as ItemName[]).flatMap((name) =>
      ITEMS[name].mention.test(plain) ? this.item(name) : [],
    );
  }

  /** The rows whose titles a claim's context names best. */
  described(description: Description, count: number): Term[] {
    const firsts = [...this.cells.values()].flatMap(([first]) =>
      first && description.labelFit(first) >= 0.4 ? first : [],
    );
    return firsts
      .sort((a, b) => description.labelFit(b) - description.labelFit(a))
      .slice(0, count)
      .flatMap(({ line }) => (line ? this.termOf(line) : []));
  }

  /** A row that has a cell written as this number. */
  holding(value: number): Term | undefined {
    for (const [line, row] of this.cells)
      if (row.some((cell) => Math.abs(cell.value) === Math.abs(value))) return this.termOf(line);
    return undefined;
  }
}
