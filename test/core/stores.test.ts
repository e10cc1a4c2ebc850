import { S3Store } from '../../lib/adapters/aws/s3-store';
import { FolderStore } from '../../lib/adapters/local/folder-store';
import { readJsonLines, readRecord } from '../../lib/core/store/records';
import { ServiceError, startAws } from '../stand-ins/aws';
import { S3 } from '../stand-ins/s3';
import { Project } from '../support/project';

async function all(items) {
  const gathered = [];
  for await (const item of items) gathered.push(item);
  return gathered.flat();
}

describe.each([
  ['a folder', async () => new FolderStore(new Project().store)],
  ['S3', () => startAws({ s3: new S3() }).then(() => new S3Store('bucket'))],
])('%s as the store', (_, open) => {
  it('lets one of many writers take a key', async () => {
    const store = await open();
    const won = await Promise.all(Array.from({ length: 20 }, (_, n) => store.create('a/key', String(n))));
    expect(won.filter(Boolean)).toHaveLength(1);
    expect(await all(await store.open('a/key'))).toEqual([String(won.indexOf(true))]);
    expect(await store.open('a/other')).toBeUndefined();
  });

  it('lists in order across folders and pages, from any key', async () => {
    const store = await open();
    const keys = ['p/a-b', 'p/a/1', ...Array.from({ length: 60 }, (_, n) => `p/b/${100 + n}`), 'p/c'];
    await Promise.all([...keys, 'pq/x'].map((key) => store.create(key, 'x')));
    expect(await all(store.list('p/'))).toEqual(keys);
    expect(await all(store.list('p/', 'p/b/104'))).toEqual(keys.slice(7));
    expect(await all(store.list('none/'))).toEqual([]);
  });

  it('has each line stored by the time its append resolves', async () => {
    const store = await open();
    const log = store.openLog('log/');
    const rows = Array.from({ length: 50 }, (_, n) => ({ n, text: '万'.repeat(2000) }));
    await Promise.all(rows.slice(0, 40).map((row) => log.append(`${JSON.stringify(row)}\n`)));
    for (const row of rows.slice(40)) await log.append(`${JSON.stringify(row)}\n`);
    await log.append('{"n": 50, "cut sh');
    expect(await all(readJsonLines(store, 'log/'))).toEqual(rows);
    await log.close();
  });

  it('refuses a record of a later format', async () => {
    const store = await open();
    await store.create('next.json', '{"format": 2}');
    await expect(readRecord(store, 'next.json')).rejects.toThrow(/format 2.*Upgrade/);
  });
});

it('S3 writes ride out throttling and a conflicting write', async () => {
  const aws = await startAws({ s3: new S3() });
  const failures = [
    new ServiceError('SlowDown', 'slow down', 503),
    new ServiceError('ConditionalRequestConflict', 'conflict', 409),
  ];
  aws.failure = () => failures.shift();
  expect(await new S3Store('bucket').create('key', 'text')).toBe(true);
  expect(aws.calls).toHaveLength(3);
});
