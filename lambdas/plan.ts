import { executionClaimant } from '../lib/adapters/aws/execution-claimant';
import { deadlineOf, MINUTE_MS, parseTime, slotAt } from '../lib/core/canary/slots';
import { type Contract, scheduledRun } from '../lib/core/run/contract';
import { fanOutOf } from '../lib/core/run/fan-out';
import { startRun } from '../lib/core/run/start';
import { BUNDLE_FILES, type PlanOutput, planEvent } from './contracts';
import { logger, readBundled, store } from './runtime';

const contract = readBundled<Contract>(BUNDLE_FILES.contract);

export async function handler(event: unknown): Promise<PlanOutput> {
  const { kind, execution, input } = planEvent.parse(event);
  const slot = slotAt(kind, input.scheduled_time ? parseTime(input.scheduled_time) : new Date());
  // Its verdict would be published now, and stand in for the real window later.
  if (slot.start.getTime() > Date.now() + MINUTE_MS) throw new Error(`${input.scheduled_time} is in the future.`);
  const request = scheduledRun(contract, slot, fanOutOf(contract.concurrency));
  const { run_id } = request.header;
  const start = await startRun(store, request, executionClaimant(execution));
  const batches = start.state === 'open' ? [...Array(start.plan.batches).keys()] : [];
  logger.info('Planned', { run_id, state: start.state, batches: batches.length });
  const next = ({ open: 'evaluate', finished: 'summarise', taken: 'nothing' } as const)[start.state];
  return { next, run_id, deadline: deadlineOf(kind).toISOString(), batches };
}
