/** Works through the items in order, at most `limit` at once. After a failure it starts no more, and rethrows. */
export async function forEachConcurrently<T>(
  items: readonly T[],
  limit: number,
  work: (item: T, index: number) => Promise<void>,
): Promise<void> {
  const queue = items.entries();
  const failures: unknown[] = [];
  const worker = async (): Promise<void> => {
    for (const [index, item] of queue) {
      if (failures.length > 0) return;
      await work(item, index).catch((error: unknown) => failures.push(error));
    }
  };
  await Promise.all(Array.from({ length: Math.min(limit, items.length) }, worker));
  if (failures.length > 0) throw failures[0];
}

/** Gives up on `work` at the time limit or when `outer` aborts, even if the work ignores its signal. */
export async function withTimeLimit<T>(
  limit: { readonly ms: number; readonly error: () => Error; readonly outer?: AbortSignal },
  work: (signal: AbortSignal) => T | Promise<T>,
): Promise<T> {
  limit.outer?.throwIfAborted();
  const controller = new AbortController();
  let giveUp: (reason: unknown) => void = () => {};
  const givenUp = new Promise<never>((_, reject) => {
    giveUp = (reason) => {
      reject(reason);
      controller.abort(reason);
    };
  });
  const timer = setTimeout(() => giveUp(limit.error()), limit.ms);
  const onOuterAbort = (): void => giveUp(limit.outer?.reason);
  limit.outer?.addEventListener('abort', onOuterAbort);
  try {
    return await Promise.race([givenUp, work(controller.signal)]);
  } finally {
    clearTimeout(timer);
    limit.outer?.removeEventListener('abort', onOuterAbort);
  }
}
