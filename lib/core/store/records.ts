import { splitLines } from '../files/text';
import { chunksOf, isObject, parseJson } from '../values';
import type { Store } from './store';

export const FORMAT_VERSION = 1;

const FILES_OPENED_AT_ONCE = 16;

export function createRecord(store: Store, key: string, record: object): Promise<boolean> {
  return store.create(key, `${JSON.stringify({ format: FORMAT_VERSION, ...record })}\n`);
}

export async function readRecord<T>(store: Store, key: string): Promise<T | undefined> {
  const pieces = await store.open(key);
  if (!pieces) return undefined;
  let text = '';
  for await (const piece of pieces) text += piece;
  const stored = parseJson(text);
  if (!isObject(stored)) throw new Error(`${store.locate(key)} is damaged. Restore it, or remove it to run again.`);
  const { format, ...record } = stored;
  if (format === FORMAT_VERSION) return record as T;
  throw new Error(
    `${store.locate(key)} has format ${format}, and this release reads ${FORMAT_VERSION}. Upgrade Ninefold.`,
  );
}

export async function requireRecord<T>(store: Store, key: string): Promise<T> {
  const record = await readRecord<T>(store, key);
  if (record === undefined) throw new Error(`${store.locate(key)} is missing.`);
  return record;
}

/** Writes the record unless one is there already, and returns whichever stands. */
export async function settleRecord<T extends object>(store: Store, key: string, record: T): Promise<T> {
  return (await createRecord(store, key, record)) ? record : requireRecord<T>(store, key);
}

export function jsonLines(values: readonly unknown[]): string {
  return values.map((value) => `${JSON.stringify(value)}\n`).join('');
}

export async function listAll(store: Store, prefix: string): Promise<string[]> {
  const keys: string[] = [];
  for await (const key of store.list(prefix)) keys.push(key);
  return keys;
}

/** Streams the JSON lines of every file under a prefix, in groups. A line that a crash cut short is passed over. */
export async function* readJsonLines<T>(store: Store, prefix: string): AsyncGenerator<T[]> {
  for (const keys of chunksOf(await listAll(store, prefix), FILES_OPENED_AT_ONCE)) {
    for (const pieces of await Promise.all(keys.map((key) => store.open(key)))) {
      if (!pieces) continue;
      for await (const lines of splitLines(pieces)) yield lines.map(parseJson).filter(isObject) as T[];
    }
  }
}
