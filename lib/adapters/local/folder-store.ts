import { randomUUID } from 'node:crypto';
import { closeSync, createReadStream, mkdirSync, openSync, writeFileSync } from 'node:fs';
import { link, mkdir, readdir, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { codeOf } from '../../core/errors';
import { uniqueStamp } from '../../core/store/keys';
import type { Log, Store } from '../../core/store/store';

/** Each environment has a store of its own, as on AWS, so that one's window never answers for another's. */
export function openLocalStore(folder: string = '.ninefold', environment?: string): FolderStore {
  return new FolderStore(environment ? join(folder, 'environments', environment) : folder);
}

function orIfMissing<T>(fallback: T): (error: unknown) => T {
  return (error) => {
    if (codeOf(error) === 'ENOENT') return fallback;
    throw error;
  };
}

export class FolderStore implements Store {
  private readonly root: string;

  constructor(folder: string) {
    this.root = resolve(folder);
  }

  locate(key: string): string {
    return join(this.root, key);
  }

  async create(key: string, text: string): Promise<boolean> {
    const path = this.locate(key);
    this.makeRoot();
    await mkdir(dirname(path), { recursive: true });
    // Linking a finished draft is atomic and fails if the name is taken. Renaming would overwrite.
    const draft = join(dirname(path), `.${randomUUID()}`);
    try {
      await writeFile(draft, text);
      await link(draft, path);
      return true;
    } catch (error) {
      if (codeOf(error) === 'EEXIST') return false;
      throw error;
    } finally {
      await rm(draft, { force: true });
    }
  }

  async open(key: string): Promise<AsyncIterable<string> | undefined> {
    const path = this.locate(key);
    if (!(await stat(path).catch(orIfMissing(undefined)))) return undefined;
    return { [Symbol.asyncIterator]: () => createReadStream(path, 'utf8')[Symbol.asyncIterator]() };
  }

  async *list(prefix: string, after: string = ''): AsyncGenerator<string> {
    const entries = await readdir(this.locate(prefix), { withFileTypes: true }).catch(orIfMissing([]));
    const keys = entries.flatMap((entry) =>
      entry.name.startsWith('.') ? [] : prefix + entry.name + (entry.isDirectory() ? '/' : ''),
    );
    for (const key of keys.sort()) {
      const isFolder = key.endsWith('/');
      if (key <= after && !(isFolder && after.startsWith(key))) continue;
      if (isFolder) yield* this.list(key, after);
      else yield key;
    }
  }

  openLog(prefix: string): Log {
    const path = this.locate(`${prefix}${uniqueStamp()}.jsonl`);
    let descriptor: number | undefined;
    return {
      // Synchronous, so that lines from concurrent trials never interleave.
      append: async (lines: string): Promise<void> => {
        if (descriptor === undefined) {
          this.makeRoot();
          mkdirSync(dirname(path), { recursive: true });
          descriptor = openSync(path, 'ax');
        }
        writeFileSync(descriptor, lines);
      },
      async close(): Promise<void> {
        if (descriptor !== undefined) closeSync(descriptor);
        descriptor = undefined;
      },
    };
  }

  /** Transcripts may quote customers, so a new store is private and stays out of git. */
  private makeRoot(): void {
    if (mkdirSync(this.root, { recursive: true, mode: 0o700 })) writeFileSync(join(this.root, '.gitignore'), '*\n');
  }
}
