export const FAILURE_CLASSES = [
  'wrong_symbol',
  'metric_swap',
  'wrong_period',
  'wrong_entity',
  'hallucination',
  'unauthorized_calculation',
] as const;

export type FailureClass = (typeof FAILURE_CLASSES)[number];

export const CALCULATION_POLICIES = ['forbid', 'disclosed', 'allow'] as const;
export type CalculationPolicy = (typeof CALCULATION_POLICIES)[number];

export interface FactsOptions {
  /**
   * Whether an answer may hold a correct figure that it worked out itself. `disclosed`: if the question asked for
   * it, or the answer shows its working.
   * @default 'disclosed'
   */
  readonly calculations?: CalculationPolicy;
  /** By name. */
  readonly entities?: Readonly<Record<string, { readonly aliases?: readonly string[]; readonly parent?: string }>>;
  /** Other names for each metric. */
  readonly metrics?: Readonly<Record<string, readonly string[]>>;
  /**
   * The month, from 1 to 12, in which the fiscal year starts. A fiscal year is named for the year that it ends in.
   * @default 1
   */
  readonly fiscal_year_start?: number;
}
