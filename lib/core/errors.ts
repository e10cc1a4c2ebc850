/** The user's config, cases or arguments are at fault. The message names the place, the cause and the fix. */
export class InputError extends Error {
  override readonly name = 'InputError';
}

const PROBLEMS_SHOWN = 10;

/** Gathers input problems, so that one attempt reports several. */
export class Problems {
  private readonly messages: string[] = [];

  add(message: string): void {
    this.messages.push(message);
    if (this.messages.length > PROBLEMS_SHOWN) {
      throw new InputError([...this.messages.slice(0, PROBLEMS_SHOWN), 'More problems follow.'].join('\n'));
    }
  }

  throwIfAny(): void {
    if (this.messages.length > 0) throw new InputError(this.messages.join('\n'));
  }
}

export function messageOf(error: unknown): string {
  if (typeof error !== 'object' || error === null) return String(error);
  const { message, code, name } = error as NodeJS.ErrnoException;
  return message || code || name || JSON.stringify(error);
}

export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** An error that nothing caught, by its place alone: its message has not been masked, and may hold a credential. */
export function describeStray(error: unknown): string {
  const place = /^\s+(at .*)/m.exec(error instanceof Error ? (error.stack ?? '') : '')?.[1];
  return `nothing caught an error ${place ?? 'in a module'}`;
}
