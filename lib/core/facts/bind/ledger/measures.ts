import type { ItemName } from './items';
import type { Ledger } from './ledger';
import { averaged, changeIn, inDays, minus, over, plus, restOf, type Term } from './term';

/** Each way of working a thing out that the statements allow. Analysts differ on the definitions. */
type Ways = (ledger: Ledger) => Term[];
type Part = ItemName | Ways;

const MOST_WAYS = 12;

function waysOf(part: Part, ledger: Ledger): Term[] {
  return typeof part === 'string' ? ledger.item(part) : part(ledger);
}

function joinedBy(join: (a: Term, b: Term) => Term): (...parts: Part[]) => Ways {
  return (...parts) =>
    (ledger) =>
      parts
        .map((part) => waysOf(part, ledger))
        .reduce((left, right) => left.flatMap((a) => right.map((b) => join(a, b))).slice(0, MOST_WAYS));
}

const [sum, less, ratio] = [joinedBy(plus), joinedBy(minus), joinedBy(over)];

function either(...parts: Part[]): Ways {
  return (ledger) => parts.flatMap((part) => waysOf(part, ledger));
}

function each(apply: (term: Term) => Term, part: Part): Ways {
  return (ledger) => waysOf(part, ledger).map((term) => apply(term));
}

/** A balance may be taken at the year's end or as the year's average. */
function balance(part: Part): Ways {
  return either(part, each(averaged, part));
}

const grossProfit = either('grossProfit', less('revenue', 'costOfSales'));
const ebitda = either(sum('operatingIncome', 'depreciation'), sum('netIncome', 'tax', 'interest', 'depreciation'));
const freeCashFlow = less('operatingCash', 'capex');
const debt = either(sum('shortDebt', 'longDebt'), 'longDebt');
const liquidFunds = either('cash', sum('cash', 'investments'));
const netDebt = less(debt, liquidFunds);
const workingCapital = less('currentAssets', 'currentLiabilities');
const capitalEmployed = less('assets', 'currentLiabilities');
const distributions = sum('dividends', 'buybacks');
const quickAssets = either(
  sum(liquidFunds, 'receivables'),
  less('currentAssets', 'inventory'),
  less('currentAssets', 'inventory', 'prepaid'),
);
const purchases = either('costOfSales', sum('costOfSales', each(changeIn, 'inventory')));

function daysOf(part: Part, flow: Part): Ways {
  return each(inDays, ratio(part, flow));
}

function cashCycle(taken: (item: ItemName) => Part): Ways {
  return less(
    sum(daysOf(taken('inventory'), 'costOfSales'), daysOf(taken('receivables'), 'revenue')),
    daysOf(taken('payables'), purchases),
  );
}

const MEASURES: readonly (readonly [RegExp, Ways])[] = [
  [/gross (?:profit|margin)/, either(grossProfit, ratio(grossProfit, 'revenue'))],
  [/(?:operating|ebit) (?:\w+ )?margin/, ratio('operatingIncome', 'revenue')],
  [/(?:net|profit) (?:\w+ )?margin/, ratio('netIncome', 'revenue')],
  [/ebitda/, either(ebitda, ratio(ebitda, 'revenue'))],
  [/free cash|fcf/, either(freeCashFlow, ratio(freeCashFlow, either('revenue', 'netIncome')))],
  [/tax rate/, ratio('tax', 'pretaxIncome')],
  [/working capital/, workingCapital],
  [/(?:current|working capital) ratio/, ratio('currentAssets', 'currentLiabilities')],
  [/quick|acid.test/, either(quickAssets, ratio(quickAssets, 'currentLiabilities'))],
  [/cash (?:flow )?ratio/, ratio(either(liquidFunds, 'operatingCash'), 'currentLiabilities')],
  [/\broa\b|return on (?:\w+ )?assets/, ratio('netIncome', balance('assets'))],
  [/\broe\b|return on (?:\S+ )?equity/, ratio('netIncome', balance('equity'))],
  [/\broce\b|capital employed/, either(capitalEmployed, ratio('operatingIncome', balance(capitalEmployed)))],
  [/asset turnover/, ratio('revenue', balance(either('assets', 'fixedAssets')))],
  [/capital.intens/, ratio(either('assets', 'fixedAssets', 'capex'), 'revenue')],
  [/inventory turn|\bturns?\b.*inventor/, ratio('costOfSales', balance('inventory'))],
  [/receivables? turn/, ratio('revenue', balance('receivables'))],
  [/payables? turn/, ratio(purchases, balance('payables'))],
  [/\bdio\b|inventor/, daysOf(balance('inventory'), 'costOfSales')],
  [/\bdso\b|days sales|receivable|collect|customers/, daysOf(balance('receivables'), 'revenue')],
  [/\bdpo\b|payable|suppliers/, daysOf(balance('payables'), purchases)],
  [
    /\bccc\b|cash (?:conversion )?cycle/,
    either(
      cashCycle((item) => item),
      cashCycle((item) => each(averaged, item)),
    ),
  ],
  [/cash.*(?:investments|securities)|liquidity/, liquidFunds],
  [/total (?:debt|borrowings)/, debt],
  [/net debt/, either(netDebt, ratio(netDebt, ebitda))],
  [/debt.to|debt ratio|d\/e|gearing|leverage/, ratio(either(debt, 'liabilities'), either('equity', 'assets', ebitda))],
  [/equity multiplier/, ratio(balance('assets'), balance('equity'))],
  [/\bcover/, ratio(either('operatingIncome', ebitda), 'interest')],
  [/payout|paid out/, ratio(either('dividends', distributions), 'netIncome')],
  [/retention|retained/, either(less('netIncome', 'dividends'), each(restOf, ratio('dividends', 'netIncome')))],
  [/return\w* .*(?:share|stock)holders|distributions/, distributions],
];

/** The standard measures that a text names, worked out from the statements. */
export function measuresIn(text: string, ledger: Ledger): Term[] {
  const plain = text.toLowerCase();
  return MEASURES.flatMap(([name, ways]) => (name.test(plain) ? ways(ledger) : []));
}
