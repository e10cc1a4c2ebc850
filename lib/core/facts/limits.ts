import { InputError } from '../errors';
import { grouped } from '../wording';

const MOST_CLAIMS = 2000;
// Each claim is weighed against each fact, and nothing can interrupt that.
const MOST_PAIRS = 5_000_000;

export function refuseIfTooLarge(claims: number, facts: number): void {
  if (claims <= MOST_CLAIMS && claims * facts <= MOST_PAIRS) return;
  const limits = `The limits are ${grouped(MOST_CLAIMS)} in the answer, and ${grouped(MOST_PAIRS)} for the two multiplied.`;
  throw new InputError(
    `too many figures: ${grouped(claims)} in the answer and ${grouped(facts)} in the evidence. ${limits}`,
  );
}
