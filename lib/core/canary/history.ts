import { PREFIX, padded } from '../store/keys';
import { requireRecord } from '../store/records';
import type { Store } from '../store/store';
import { MINUTE_MS, type Slot, slotAt } from './slots';
import { extendStreak, NO_STREAK, type Streak, type WindowVerdict } from './streak';

/** The stored verdict of a window or a day, with the streak as it stood then. */
export interface SlotVerdict extends Streak {
  readonly run_id: string;
  readonly slot_number: number;
  readonly verdict: WindowVerdict;
  /** A newer slot had its verdict first, so this one raised no alarm. */
  readonly late: boolean;
}

// Further back than this, the streak stored with a verdict stands in for all that came before it.
const VERDICTS_READ = 12;
const DAY_MS = 24 * 60 * MINUTE_MS;

function prefixOf(suite: string, slot: Slot): string {
  return `${PREFIX.verdicts}${suite}/${slot.kind}/`;
}

/** Keys count down, because S3 lists upwards only and a window wants the newest verdicts first. */
export function verdictKey(suite: string, slot: Slot): string {
  const time = slot.start.getTime();
  const daysLeft = 9_999_999 - Math.floor(time / DAY_MS);
  const minutesLeft = (DAY_MS - (time % DAY_MS)) / MINUTE_MS;
  const [day, clock = ''] = slot.start.toISOString().split('T');
  return `${prefixOf(suite, slot)}${daysLeft}_${day}/${padded(minutesLeft, 4)}_${clock.slice(0, 5).replace(':', '')}.json`;
}

/** Derives the streak at a slot from the verdicts before it, in slot order, whatever order they arrived in. */
export async function streakAt(store: Store, suite: string, slot: Slot, verdict: WindowVerdict): Promise<Streak> {
  if (verdict === 'healthy') return NO_STREAK;
  const earlier: SlotVerdict[] = [];
  for await (const key of store.list(prefixOf(suite, slot), verdictKey(suite, slot))) {
    earlier.unshift(await requireRecord<SlotVerdict>(store, key));
    if (earlier[0]?.verdict === 'healthy' || earlier.length === VERDICTS_READ) break;
  }
  const [oldest = NO_STREAK, ...rest] = earlier;
  const before = rest.reduce<Streak>((streak, next) => extendStreak(streak, next.slot_number, next.verdict), oldest);
  return extendStreak(before, slot.number, verdict);
}

/** Whether no later slot has a verdict. One that was dated into the future by mistake must not silence the present. */
export async function isNewest(store: Store, suite: string, slot: Slot): Promise<boolean> {
  const own = verdictKey(suite, slot);
  const present = slotAt(slot.kind, new Date());
  const from = slot.number <= present.number ? verdictKey(suite, present).replace(/\.json$/, '') : undefined;
  for await (const key of store.list(prefixOf(suite, slot), from)) return key >= own;
  return true;
}
