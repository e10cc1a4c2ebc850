import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { codeOf, InputError, messageOf } from '../errors';

export const MEBIBYTE = 1024 * 1024;

const READ_FAILURES: Record<string, string> = {
  ENOENT: 'no such file. Check the path.',
  EISDIR: 'this is a folder. Name a file in it.',
  ERR_ENCODING_INVALID_ENCODED_DATA: 'this is not UTF-8 text. Save it as UTF-8 (in a spreadsheet, "CSV UTF-8").',
};

/** Streams a UTF-8 file, unpacking it if its name ends in `.gz`. */
export async function* readTextChunks(file: string): AsyncGenerator<string> {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  const bytes = createReadStream(file);
  try {
    for await (const chunk of /\.gz$/i.test(file) ? pipeline(bytes, createGunzip(), () => {}) : bytes) {
      yield decoder.decode(chunk, { stream: true });
    }
    yield decoder.decode();
  } catch (error) {
    const cause = READ_FAILURES[codeOf(error) ?? ''] ?? `cannot be read: ${messageOf(error)}.`;
    throw new InputError(`${file}: ${cause}`, { cause: error });
  }
}

export async function readText(
  file: string,
  limit: { readonly mebibytes: number; readonly fix: string },
): Promise<string> {
  let text = '';
  for await (const chunk of readTextChunks(file)) {
    text += chunk;
    if (text.length > limit.mebibytes * MEBIBYTE) {
      throw new InputError(`${file}: larger than the limit of ${limit.mebibytes} MiB. ${limit.fix}`);
    }
  }
  return text;
}

/** Regroups text into whole lines, a chunk's worth at a time. `onUnfinished` sees the line that is still open. */
export async function* splitLines(
  chunks: AsyncIterable<string>,
  onUnfinished?: (line: string) => void,
): AsyncGenerator<string[]> {
  let open = '';
  for await (const chunk of chunks) {
    const lines = chunk.split('\n');
    lines[0] = open + lines[0];
    open = lines.pop() ?? '';
    if (lines.length > 0) yield lines;
    onUnfinished?.(open);
  }
  if (open) yield [open];
}
