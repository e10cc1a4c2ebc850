import { closeSync, mkdirSync, openSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { InputError, messageOf } from '../core/errors';

/** The `--out` file. It is replaced only once the run has ended, so a failed run leaves the last one's intact. */
export class OutFile {
  private readonly target: string;
  private readonly draft?: string;
  private readonly descriptor: number;

  constructor(path: string, inputs: readonly string[]) {
    try {
      const existing = statSync(path, { throwIfNoEntry: false });
      const isSameFile = (input: string): boolean => {
        const other = statSync(input, { throwIfNoEntry: false });
        return other !== undefined && other.ino === existing?.ino && other.dev === existing.dev;
      };
      if (inputs.some(isSameFile)) throw new Error('the command reads that file');
      mkdirSync(dirname(path), { recursive: true });
      this.target = existing?.isFile() ? realpathSync(path) : path;
      // A device or a pipe is written directly.
      this.draft = existing && !existing.isFile() ? undefined : `${this.target}.${process.pid}.partial`;
      this.descriptor = openSync(this.draft ?? path, 'w', existing?.mode);
    } catch (cause) {
      throw new InputError(`--out ${path}: ${messageOf(cause)}. Choose another file.`, { cause });
    }
    process.once('exit', () => this.draft && rmSync(this.draft, { force: true }));
  }

  write(lines: string): void {
    writeFileSync(this.descriptor, lines);
  }

  commit(): void {
    closeSync(this.descriptor);
    if (this.draft) renameSync(this.draft, this.target);
  }
}
