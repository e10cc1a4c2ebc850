/** A line that most financial statements have. */
interface Item {
  /** What a statement calls it, in lower case. */
  readonly title: RegExp;
  /** What an answer may call it. */
  readonly mention: RegExp;
}

export const ITEMS = {
  revenue: {
    title:
      /^(?:(?:total|net|operating|consolidated) )*(?:revenues?|sales|turnover)(?:,? net| and other.*| to customers)?$/,
    mention: /revenue|sales|top.line|margin|intensity/,
  },
  costOfSales: {
    title: /^(?:total )?costs? of (?:\w+ )?(?:sales|revenues?|goods|products|merchandise|services)/,
    mention: /\bcogs\b|cost of/,
  },
  grossProfit: { title: /^gross (?:profit|margin)/, mention: /gross/ },
  overheads: { title: /^(?:selling|marketing|general).*administrative/, mention: /sg&a|overhead/ },
  research: { title: /^research/, mention: /r&d|research/ },
  operatingIncome: {
    title: /^(?:total )?operating \W*(?:income|profit|earnings|loss)|^(?:income|earnings|loss).{0,9} from operations/,
    mention: /operating (?:income|profit|margin)|\bebit\b/,
  },
  interest: { title: /^(?:net )?(?:interest (?:and \w+ )?expense|finance costs)/, mention: /interest/ },
  pretaxIncome: { title: /^(?:income|earnings|profit|loss|\(loss\)).* before .*tax/, mention: /pre-?tax/ },
  tax: {
    title: /^(?!income before).*(?:provision.* for.* tax|tax (?:expense|provision))|^income taxes$/,
    mention: /\btax/,
  },
  netIncome: {
    title:
      /^(?:consolidated )?net (?:\(loss\)\W*)?(?:income|earnings|profit|loss)(?!.*(?:per |to non))|^profit for the/,
    mention: /net (?:income|profit)|earnings/,
  },
  shares: { title: /weighted.average|shares outstanding/, mention: /per.(?:\w+ )?share/ },
  cash: { title: /^cash(?: and (?:cash )?equivalents)?$/, mention: /\bcash\b(?! flow)/ },
  investments: { title: /^(?:short.term investments|marketable securities)/, mention: /investments|securities/ },
  receivables: { title: /^(?:\w+ ){0,3}receivables?\b/, mention: /receivable/ },
  inventory: { title: /^(?:\w+ )?inventor(?:y|ies)/, mention: /inventor/ },
  prepaid: { title: /^prepaid/, mention: /prepaid/ },
  currentAssets: { title: /^total current assets/, mention: /current assets/ },
  fixedAssets: { title: /^(?:total |net )*(?:property|plant).*equipment/, mention: /pp&?n?e|fixed asset/ },
  assets: { title: /^total assets/, mention: /(?<!current |fixed )assets/ },
  payables: { title: /^(?:trade )?(?:accounts )?(?:and other )?payables?/, mention: /payable/ },
  shortDebt: { title: /^(?:short.term (?:debt|borrowings)|current (?:portion|maturities) of.* debt)/, mention: /debt/ },
  currentLiabilities: { title: /^total current liabilities/, mention: /current liabilities/ },
  longDebt: { title: /^long.term (?:debt|borrowings)/, mention: /debt/ },
  liabilities: { title: /^total liabilities$/, mention: /(?<!current )liabilities/ },
  equity: { title: /^total (?!liab).*equity/, mention: /equity/ },
  depreciation: { title: /^depreciation/, mention: /d&a|depreciation/ },
  operatingCash: {
    title: /cash.* (?:operating activities|from operations)/,
    mention: /operating cash|from operations/,
  },
  capex: {
    title: /^capital (?:expenditure|spending)|^(?:purchase|addition|payment|acquisition).*(?:property|equipment)/,
    mention: /capex|capital (?:expenditure|spending)/,
  },
  dividends: { title: /dividends(?!.* per )/, mention: /dividend|payout|distribution/ },
  buybacks: { title: /repurchase|purchases? of (?:treasury|common)/, mention: /buyback|repurchase/ },
} as const satisfies Record<string, Item>;

export type ItemName = keyof typeof ITEMS;

/** Whether a text speaks of the row with this title, perhaps by another name: "capex" for "Purchases of property". */
export function mentionsRow(text: string, rowTitle: string): boolean {
  const [plain, row] = [text.toLowerCase(), rowTitle.toLowerCase()];
  return Object.values(ITEMS).some(({ title, mention }) => title.test(row) && mention.test(plain));
}
