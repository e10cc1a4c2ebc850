import type { Log } from './store';

const FLUSH_LENGTH = 1024 * 1024;

/** Gathers lines into large writes, for files that count only once a later record names them. */
export function buffered(log: Log): Log {
  let pending = '';
  const flush = async (): Promise<void> => {
    const lines = pending;
    pending = '';
    if (lines) await log.append(lines);
  };
  return {
    async append(lines: string): Promise<void> {
      pending += lines;
      if (pending.length >= FLUSH_LENGTH) await flush();
    },
    close: (): Promise<void> => flush().finally(() => log.close()),
  };
}
