import type { SourceRequest } from '../../lib';
import { METRICS, QUARTERS, salesRow } from './data';
import { metricName, quarterName } from './language';

/** A source of ground truth: it reads the books itself, and shares no tool or cache with the assistant. */
export default function lookUp({ entity = '', metric, period, since }: SourceRequest): number {
  const amountIn = (when: string | undefined): number => {
    const quarter = QUARTERS.find((each) => quarterName(each) === when);
    const column = METRICS.find((each) => metricName(each) === metric);
    if (!quarter || !column) throw new Error(`the books have no ${metric} for ${when}`);
    return salesRow(entity, quarter)[column];
  };
  return since ? Number((amountIn(period) - amountIn(since)).toFixed(2)) : amountIn(period);
}
