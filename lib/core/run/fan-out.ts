/** How a suite's concurrency is shared among Lambdas: `lanes` of them at once, each making `perLane` calls. */
export interface FanOut {
  readonly lanes: number;
  readonly perLane: number;
}

// A Lambda mostly waits for the agent, so it is cheaper to give one several calls.
const CALLS_PER_LANE = 8;
// These two keep a day-long run within Step Functions' 25,000 history events.
const MOST_LANES = 10;
const MOST_BATCHES_PER_LANE = 30;
const ROUNDS_PER_BATCH = 8;

export function fanOutOf(concurrency: number): FanOut {
  const lanes = Math.min(Math.ceil(concurrency / CALLS_PER_LANE), MOST_LANES);
  return { lanes, perLane: Math.floor(concurrency / lanes) };
}

/** The least concurrency from `wanted` up that the lanes share without a remainder. */
export function evenConcurrency(wanted: number): number {
  const step = wanted > CALLS_PER_LANE * MOST_LANES ? MOST_LANES : CALLS_PER_LANE;
  return Math.ceil(wanted / step) * step;
}

/** The same number of batches for each lane, so that all finish together. */
export function batchCount(trials: number, { lanes, perLane }: FanOut): number {
  return lanes * Math.min(Math.ceil(trials / (lanes * perLane * ROUNDS_PER_BATCH)), MOST_BATCHES_PER_LANE);
}
