import type { FactsReport } from './core/facts/check';
import type { Conversation } from './core/facts/evidence/read';
import type { FactsOptions } from './core/facts/options';

/** Checks each figure and date in an answer against what the agent was told and what its tools returned. */
export function checkFacts(
  conversation: Conversation & Required<Pick<Conversation, 'tool_calls'>>,
  options: FactsOptions = {},
): FactsReport {
  // Loaded at the first call: it would add a seventh to the start-up of every program that imports the library.
  const checker: typeof import('./core/facts/check') = require('./core/facts/check');
  return checker.checkFacts(conversation, options);
}
