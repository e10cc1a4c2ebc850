import { setTimeout as sleep } from 'node:timers/promises';
import { DescribeStatementCommand, type Field, type RedshiftDataClient } from '@aws-sdk/client-redshift-data';

const FIRST_POLL_MS = 25;
const LONGEST_POLL_MS = 2000;

export function cellOf(field: Field): unknown {
  return field.isNull ? null : (field.stringValue ?? field.longValue ?? field.doubleValue ?? field.booleanValue);
}

/** The API accepts a statement before it has run, so only its status tells whether it worked. */
export async function finished(
  client: RedshiftDataClient,
  Id: string | undefined,
  signal?: AbortSignal,
): Promise<void> {
  for (let wait = FIRST_POLL_MS; ; wait = Math.min(wait * 2, LONGEST_POLL_MS)) {
    const { Status, Error: reason } = await client.send(new DescribeStatementCommand({ Id }), { abortSignal: signal });
    if (Status === 'FINISHED') return;
    if (Status === 'FAILED' || Status === 'ABORTED')
      throw new Error(`Redshift statement ${Id} ${Status}: ${reason ?? ''}`);
    await sleep(wait, undefined, { signal });
  }
}
