export interface ToolCall {
  readonly name: string;
  readonly input?: unknown;
  readonly output?: unknown;
  /** In a conversation, the zero-based turn that made the call. */
  readonly turn?: number;
}

export interface Usage {
  readonly input_tokens: number;
  readonly output_tokens: number;
}

export interface Exchange {
  readonly input: string;
  readonly output: string;
}

/** What an agent said and did in one trial. `input` and `output` are the last turn's. */
export interface Transcript extends Exchange {
  /** The turns before the last one. */
  readonly history?: readonly Exchange[];
  readonly system?: string;
  /** Every turn's calls. Empty means that no tool ran; absent means that we cannot tell. */
  readonly tool_calls?: readonly ToolCall[];
  readonly usage?: Usage;
  /** The slowest turn's wait for an answer. */
  readonly latency_ms?: number;
  /** The code, prompt, model, tool and data versions that the agent reported. */
  readonly versions?: Readonly<Record<string, string>>;
  readonly session_id?: string;
  readonly trace_id?: string;
}
