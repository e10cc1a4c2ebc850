import type { Reply } from '../../lib';
import { parseFaults } from './faults';
import { answer, type SalesRequest } from './router';

export async function handler(event: SalesRequest): Promise<Reply> {
  return answer(event, parseFaults(process.env.SALES_FAULTS));
}
