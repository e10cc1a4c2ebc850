import type { GoldenCase } from '../golden/case';
import type { Exchange, Transcript } from '../transcript/transcript';

export interface Question {
  readonly input: string;
  readonly history: readonly Exchange[];
  readonly session_id: string;
  readonly case: GoldenCase;
}

export type Reply = Pick<Transcript, 'output' | 'tool_calls' | 'usage' | 'versions' | 'trace_id'>;

export type Send = (signal: AbortSignal) => Promise<Reply>;

/** An agent, or one of its parts. Any error but an `AgentError` is taken to be our side's. */
export interface Target {
  /** A hash of what the config only refers to: a resolved address, or a module's code. */
  readonly fingerprint?: string;
  /** Gets credentials ready, which is no part of the agent's time, and returns the call itself. */
  prepare(question: Question): Promise<Send>;
  endSession?(question: Question): Promise<void>;
  close?(): Promise<void>;
}

/** The agent crashed, timed out or could not be reached. It counts against the agent. */
export class AgentError extends Error {}

/** The call was turned away for now. `failure` is what it amounts to if retries do not help. */
export class TryLater extends Error {
  constructor(
    readonly failure: Error,
    readonly afterMs: number = 0,
  ) {
    super(failure.message);
  }
}
