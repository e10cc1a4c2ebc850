import type { Claim } from '../../claims/claim';
import type { Evidence } from '../../evidence/fact';
import type { Binding } from '../binding';
import type { Description } from '../description';
import { type Operation, operationsIn } from '../operations';
import { significantDigits } from '../precision';
import { Formulas } from './formulas';
import { ITEMS } from './items';
import { Ledger } from './ledger';
import { measuresIn } from './measures';
import { nearest } from './readings';
import {
  ANY_COLUMN,
  averaged,
  changeIn,
  compoundGrowthOf,
  excessOver,
  growthOf,
  lone,
  minus,
  over,
  overAllYears,
  plus,
  type Term,
  times,
} from './term';

/** Terms to try, and how much luck may be allowed for in a match with one of them. */
interface Search {
  readonly terms: readonly Term[];
  readonly chance: number;
  readonly operation?: Operation;
}

export interface AnalysisRequest {
  readonly description: Description;
  /** The answer's sound figures, nearest first. */
  readonly neighbours: readonly Binding[];
  /** Set where the clause names a row and speaks of no arithmetic. */
  readonly isLookUp: boolean;
  /** Set where a fact explains the figure too, as a fault, so that only a likely formula is a better explanation. */
  readonly hasFault: boolean;
}

const [LIKELY, PLAUSIBLE, REMOTE] = [0.4, 0.15, 0.04];
const ALLOWANCE_BY_DIGITS = [0, 8, 3];
const [NEAREST, NEAR] = [4, 10];

function distinct(terms: readonly Term[]): Term[] {
  return [...new Set(terms)];
}

function amountsIn(terms: readonly Term[]): Term[] {
  return distinct(terms.filter(({ kind }) => kind === 'amount'));
}

function across(left: readonly Term[], right: readonly Term[], join: (a: Term, b: Term) => Term): Term[] {
  return left.flatMap((a) => right.flatMap((b) => (a === b ? [] : join(a, b))));
}

function movementsOf(term: Term): Term[] {
  const growths = term.kind === 'amount' ? [growthOf(term), growthOf(term, 2)] : [];
  return [changeIn(term), changeIn(term, 2), ...growths];
}

/** Checks the figures that an analyst works out from financial statements without showing how. */
export class Analysis {
  private readonly ledger: Ledger;
  private readonly formulas: Formulas;

  constructor(
    evidence: Evidence,
    private readonly question: string,
    bindings: readonly Binding[],
  ) {
    const implied = bindings.flatMap((binding) => (binding.kind === 'grounded' && binding.match.impliedScale) || []);
    this.ledger = new Ledger(evidence, implied[0] ?? [...evidence.scaleNotes][0] ?? 1);
    this.formulas = new Formulas(this.ledger);
    this.formulas.learn(bindings);
  }

  explain(request: AnalysisRequest): Binding | undefined {
    const { claim } = request.description;
    this.formulas.learn(request.neighbours);
    // Any search comes near a figure of two digits, which is no reason to call it made up.
    const allowance = request.hasFault ? 0.25 : (ALLOWANCE_BY_DIGITS[significantDigits(claim.figure)] ?? 0.6);
    for (const { terms, chance, operation } of this.searches(request)) {
      const hit = nearest(claim, terms, this.ledger.scale);
      if (!hit || hit.luck > chance * allowance) continue;
      const binding = bindingOf(claim, hit.term, operation);
      this.formulas.record(binding, hit.term);
      return binding;
    }
    return undefined;
  }

  /** From what the sentence names outwards, so that a wider search is made only when a narrow one fails. */
  private *searches({ description, neighbours, isLookUp, hasFault }: AnalysisRequest): Generator<Search> {
    const { ledger } = this;
    const { sentence, context } = description.claim;
    const termsOf = (bindings: readonly Binding[]): Term[] =>
      distinct(bindings.flatMap((binding) => this.formulas.of(binding) ?? []));
    const named = measuresIn(sentence, ledger);
    yield { chance: LIKELY, terms: named };
    const worked = termsOf(neighbours.filter(({ kind }) => kind === 'derived'));
    const repeatable = worked.filter(({ values }) => !values.has(ANY_COLUMN)).slice(0, NEAR);
    yield { chance: LIKELY, terms: repeatable };
    const topical = measuresIn(`${context}\n${this.question}`, ledger);
    yield { chance: PLAUSIBLE, terms: topical };
    if (isLookUp) return;

    const stated = termsOf(neighbours);
    const mentioned = distinct([...ledger.itemsIn(sentence), ...ledger.described(description, NEAREST)]);
    const subjects = distinct([...stated.slice(0, NEAREST), ...mentioned, ...named]);
    const cued = operationsIn(sentence);
    const chanceOf = (operation: Operation): number => (cued.has(operation) ? PLAUSIBLE : REMOTE);
    yield { chance: chanceOf('change') * 2, operation: 'change', terms: subjects.flatMap(movementsOf) };
    if (hasFault) return;

    const spokenOf = amountsIn(ledger.itemsIn(sentence));
    yield { chance: PLAUSIBLE, operation: 'ratio', terms: across(spokenOf, spokenOf, over) };
    const latest = amountsIn(stated).slice(0, NEAREST);
    yield { chance: chanceOf('sum'), operation: 'sum', terms: across(latest, latest, plus) };

    const amounts = amountsIn([...subjects, ...latest]);
    const spokenOfAsSales = neighbours.filter(({ claim }) => /revenue|sales/i.test(claim.clause));
    const sales = amountsIn([
      ...ledger.item('revenue'),
      ...ledger.salesInProse(),
      ...termsOf(spokenOfAsSales).slice(0, NEAREST),
    ]);
    const bases = amountsIn([...mentioned, ...(ITEMS.revenue.mention.test(sentence) ? sales : ledger.item('revenue'))]);
    yield { chance: PLAUSIBLE, operation: 'ratio', terms: across(amounts, bases, over) };
    const overYears = distinct([...subjects, ...topical]);
    yield { chance: Math.max(chanceOf('sum'), chanceOf('average')), terms: overYears.flatMap(overAllYears) };
    yield { chance: chanceOf('average'), operation: 'average', terms: amounts.map(averaged) };
    if (operationsIn(`${sentence} ${this.question}`).has('compound growth'))
      yield { chance: PLAUSIBLE, terms: amounts.flatMap((term) => [2, 3, 4].map((n) => compoundGrowthOf(term, n))) };
    yield { chance: chanceOf('sum'), operation: 'sum', terms: across(amounts, amounts, plus) };
    yield { chance: chanceOf('difference'), operation: 'difference', terms: across(amounts, amounts, minus) };

    const wider = amountsIn([...amounts, ...amountsIn(stated).slice(0, NEAR)]);
    yield { chance: PLAUSIBLE / 2, operation: 'ratio', terms: across(wider, wider, over) };
    yield { chance: REMOTE, operation: 'change', terms: [...stated.slice(0, NEAR), ...topical].flatMap(movementsOf) };
    yield { chance: chanceOf('change') / 2, operation: 'change', terms: across(wider, wider, excessOver) };
    const rates = stated.filter(({ kind }) => kind === 'ratio').slice(0, NEAREST);
    const whatIfs = rates.flatMap((rate) => [...rate.values.values()].map((value) => lone(rate.name, 'ratio', value)));
    yield {
      chance: REMOTE / 4,
      terms: [...across(wider, wider, plus), ...across(wider, wider, minus), ...across(wider, whatIfs, times)],
    };
  }
}

function bindingOf(claim: Claim, { name, kind }: Term, operation: Operation | undefined): Binding {
  return {
    claim,
    kind: 'derived',
    operation: operation ?? (kind === 'amount' ? 'sum' : 'ratio'),
    working: name.startsWith('(') && name.endsWith(')') ? name.slice(1, -1) : name,
    from: [],
    isShown: false,
  };
}
