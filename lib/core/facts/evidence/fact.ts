import type { Quantity } from '../text/figures';
import { memoised } from '../text/memo';
import { withoutMoneyNotes } from '../text/money';
import { pattern } from '../text/pattern';
import type { Period } from '../text/periods';
import { EMPTY_WORDS, METRIC_WORDS, wordsOf } from '../text/words';

export type Role = 'entity' | 'metric';

/** A name that the evidence files a figure under: a key, a header, a row's title or an argument. */
export interface Label {
  readonly text: string;
  readonly role: Role;
  /** The words that name it: without those in brackets, which answers tend to leave out, or just its short name. */
  words: readonly string[];
  readonly allWords: readonly string[];
  /** All of its words, as one text. */
  readonly key: string;
}

/** A row of a financial statement. Its cells share this object. */
export interface StatementLine {
  readonly title: string;
  readonly section: string;
  /** Read from running text, where its title may be cut short or have lost its spaces. */
  readonly isFlattened?: boolean;
}

/** Where a fact comes from, and what it is about. */
export interface Provenance {
  /** A function where reading them is costly: most figures in prose are never quoted. */
  readonly labels: readonly Label[] | (() => readonly Label[]);
  readonly period?: Period;
  /** Such as `get_revenue → rows[2].amount`. */
  readonly source: string;
  /**
   * `data`: a program wrote it, so a missing scale means units. `table`: it was lifted from a document, which may
   * have had its scale on another page. `said`: the user's words or the agent's own arguments. `name`: an id.
   */
  readonly origin: 'data' | 'table' | 'prose' | 'said' | 'name';
  /** Whether the scale stands on the figure or its key, and not in a note above a table. */
  readonly hasOwnScale?: boolean;
  /** Shared by the cells of one column, or the same key of each record in a list. */
  readonly series?: string;
  readonly line?: StatementLine;
  /** The innermost JSON list that it stands in. */
  readonly list?: readonly unknown[];
  readonly direction?: 1 | -1;
  /** Set if the fact is a date and no amount. */
  readonly date?: Period;
}

export const NO_QUANTITY: Quantity = { value: Number.NaN, step: 1, mayBeGrouped: false };

/** A figure or a date in the evidence. */
export class Fact implements Quantity {
  readonly value: number;
  readonly step: number;
  readonly mayBeGrouped: boolean;
  readonly scale?: number;
  readonly currency?: string;
  readonly unit?: Quantity['unit'];
  readonly period?: Period;
  readonly source: string;
  readonly origin: Provenance['origin'];
  readonly hasOwnScale?: boolean;
  readonly series?: string;
  readonly line?: StatementLine;
  readonly list?: readonly unknown[];
  readonly direction?: 1 | -1;
  readonly date?: Period;
  private names: Provenance['labels'];

  /** The figure takes the notation of its setting where it has none of its own. */
  constructor(figure: Quantity, notation: Notation, provenance: Provenance) {
    this.value = figure.value;
    this.step = figure.step;
    this.mayBeGrouped = figure.mayBeGrouped;
    this.unit = figure.unit ?? (figure.currency ? undefined : notation.unit);
    this.currency = figure.currency ?? (this.unit ? undefined : notation.currency);
    this.scale = figure.scale ?? (this.unit?.dimension === 'percent' ? undefined : notation.scale);
    this.hasOwnScale = provenance.hasOwnScale ?? figure.scale !== undefined;
    this.names = provenance.labels;
    this.period = provenance.period;
    this.source = provenance.source;
    this.origin = provenance.origin;
    this.series = provenance.series;
    this.line = provenance.line;
    this.list = provenance.list;
    this.direction = provenance.direction;
    this.date = provenance.date;
  }

  get labels(): readonly Label[] {
    if (typeof this.names === 'function') this.names = this.names();
    return this.names;
  }
}

export type Notation = Pick<Quantity, 'currency' | 'scale' | 'unit'>;

/** What the surroundings say of every figure in them. */
export interface Setting extends Notation {
  readonly labels: readonly Label[];
  readonly period?: Period;
}

export const NO_SETTING: Setting = { labels: [] };

const NOTATION_WORDS = new Set('usd eur gbp pct percent percentage thousand million billion bps'.split(' '));
const LONGEST_LABEL = 200;

const ENTITY_FIELD = pattern('i')`
  account|customer|client|company|entity|name|region|country|territory|segment|product|team|store|city
  |vendor|supplier|ticker|symbol|owner|rep\b|department|division|subsidiary|channel|brand|sku|plan|site
  |project|区域|公司|客户`;
const METRIC_FIELD = /metric|measure|kpi|indicator|line.?item|field|statistic|concept/i;

export function isEntityField(field: string): boolean {
  return ENTITY_FIELD.test(field) && !/^name$/i.test(field);
}

/** Whether a name is of a thing or of a measure, going by the field that it stands in, or else by its look. */
export function roleOf(name: string, field: string = ''): Role {
  if (METRIC_FIELD.test(field)) return 'metric';
  if (isEntityField(field)) return 'entity';
  const isMeasure = wordsOf(name).some((word) => METRIC_WORDS.has(word));
  // A name is written with capitals, or as a slug. A measure is written as ordinary words.
  const isOrdinary =
    /_| (?!of |de |la |and |the )[a-z]{3}/.test(name) || (!field && /^[a-z]+$|^[A-Z][a-z]+s$/.test(name.trim()));
  return (isMeasure && !/^(?:[A-Z]\w+ )+(?:Inc|Ltd|Corp|Group|Co)\b/.test(name)) ||
    (isOrdinary && (!field || /^name$/i.test(field)))
    ? 'metric'
    : 'entity';
}

const wordsOfName: (text: string) => Omit<Label, 'text' | 'role'> = memoised((text) => {
  const meaningful = (part: string): string[] =>
    [...new Set(wordsOf(part))].filter((word) => !NOTATION_WORDS.has(word));
  const name = withoutMoneyNotes(text).replace(/\((?:\d|[a-z]|note \w+)\)/gi, ' ');
  const allWords = meaningful(name);
  const outside = name.includes('(') ? meaningful(name.replace(/\([^)]*\)/g, ' ')) : allWords;
  return { words: outside.length > 0 ? outside : allWords, allWords, key: allWords.join(' ') };
});

/** What has been read so far. Equal names share one label, so labels can be compared by identity. */
export class Evidence {
  readonly facts: Fact[] = [];
  /** Every period that is named anywhere. */
  readonly periods: Period[] = [];
  /** The length of each list and table. */
  readonly sizes = new Set<number>();
  /** Scales and currencies that are declared anywhere, for tables that declare none themselves. */
  readonly scaleNotes = new Set<number>();
  readonly currencies = new Set<string>();
  hasClockTimes = false;
  private readonly byText = new Map<string, readonly Label[]>();
  private readonly byWords = new Map<string, Label>();

  /** The label for a name, as a list that is empty if the name says nothing. */
  label(text: string, role: Role | ((text: string) => Role)): readonly Label[] {
    let found = this.byText.get(text);
    if (!found) {
      found = text.length > LONGEST_LABEL ? [] : this.createLabel(text, role);
      this.byText.set(text, found);
    }
    return found;
  }

  labels(): Iterable<Label> {
    return this.byWords.values();
  }

  add(figure: Quantity, notation: Notation, provenance: Provenance): void {
    const fact = new Fact(figure, notation, provenance);
    this.facts.push(fact);
    if (fact.currency) this.currencies.add(fact.currency);
  }

  private createLabel(text: string, role: Role | ((text: string) => Role)): Label[] {
    const { words, allWords, key } = wordsOfName(text);
    if (allWords.every((word) => EMPTY_WORDS.has(word) && word !== 'current')) return [];
    const label = this.byWords.get(key) ?? {
      text: text.replace(/\s+/g, ' ').trim(),
      role: typeof role === 'string' ? role : role(text),
      words,
      allWords,
      key,
    };
    this.byWords.set(key, label);
    return [label];
  }
}
