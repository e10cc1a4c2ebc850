import type { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { GetObjectCommand, NoSuchKey, PutObjectCommand, paginateListObjectsV2, S3Client } from '@aws-sdk/client-s3';
import { padded, uniqueStamp } from '../../core/store/keys';
import type { Log, Store } from '../../core/store/store';
import { SERVICE_CLIENT_OPTIONS } from './service-client';

const CONFLICT_RETRIES = 5;

export class S3Store implements Store {
  constructor(
    private readonly bucket: string,
    private readonly client: S3Client = new S3Client(SERVICE_CLIENT_OPTIONS),
  ) {}

  locate(key: string): string {
    return `s3://${this.bucket}/${key}`;
  }

  async create(key: string, text: string): Promise<boolean> {
    for (let attempt = 1; ; attempt++) {
      try {
        await this.client.send(new PutObjectCommand({ Bucket: this.bucket, Key: key, Body: text, IfNoneMatch: '*' }));
        return true;
      } catch (error) {
        const { name } = error as Error;
        if (name === 'PreconditionFailed') return false;
        // Another write of this key is under way, and may yet fail.
        if (name !== 'ConditionalRequestConflict' || attempt > CONFLICT_RETRIES) throw error;
        await sleep(50 * attempt);
      }
    }
  }

  async open(key: string): Promise<AsyncIterable<string> | undefined> {
    try {
      const { Body } = await this.client.send(new GetObjectCommand({ Bucket: this.bucket, Key: key }));
      return (Body as Readable).setEncoding('utf8');
    } catch (error) {
      if (error instanceof NoSuchKey) return undefined;
      throw error;
    }
  }

  async *list(prefix: string, after?: string): AsyncGenerator<string> {
    const pages = paginateListObjectsV2(
      { client: this.client },
      { Bucket: this.bucket, Prefix: prefix, StartAfter: after },
    );
    for await (const page of pages) for (const { Key } of page.Contents ?? []) if (Key) yield Key;
  }

  /** An object cannot grow, so each write is a new one. Lines that arrive during a write share the next. */
  openLog(prefix: string): Log {
    const name = prefix + uniqueStamp();
    let part = 0;
    let waiting: { lines: string; written: Promise<unknown> } | undefined;
    let lastWrite: Promise<unknown> = Promise.resolve();
    return {
      append: async (lines: string): Promise<void> => {
        if (!waiting) {
          const written = lastWrite.then(() => {
            const text = waiting?.lines ?? '';
            waiting = undefined;
            return this.create(`${name}-${padded(part++, 6)}.jsonl`, text);
          });
          waiting = { lines: '', written };
          lastWrite = written.catch(() => {});
        }
        waiting.lines += lines;
        await waiting.written;
      },
      async close(): Promise<void> {
        await lastWrite;
      },
    };
  }
}
