import type { Claim } from '../claims/claim';
import type { Fact } from '../evidence/fact';
import type { Match, Slip } from './match';
import type { Operation } from './operations';
import type { Rival } from './rivals';

/** What became of one claim. */
export type Binding = { readonly claim: Claim } & (
  | { readonly kind: 'grounded'; readonly match: Match }
  | {
      readonly kind: 'derived';
      /** Absent for arithmetic that is written out, which may be of any kind. */
      readonly operation?: Operation;
      readonly working: string;
      /** The values that it starts from. */
      readonly from: readonly number[];
      /** Whether the answer or the question states all that it starts from. */
      readonly isShown: boolean;
    }
  | { readonly kind: 'misstated'; readonly fact?: Fact; readonly slip: Slip; readonly detail?: string }
  | {
      readonly kind: 'swapped';
      readonly fact?: Fact;
      readonly rival?: Rival;
      readonly differsIn: Rival['differsIn'];
      readonly detail?: string;
    }
  | { readonly kind: 'unsourced'; readonly closest?: Fact; readonly computed?: number }
  // A constant, a small count or a rule of thumb: nothing in the evidence speaks for it or against it.
  | { readonly kind: 'unchecked' }
);
