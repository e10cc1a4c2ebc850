import { InputError, messageOf } from '../../core/errors';
import type { ModuleLoader } from '../../core/evaluators/custom';
import { readText } from '../../core/files/text';
import { shortHash } from '../../core/values';
import { defaultExportOf } from '../default-export';

export async function hashOfModule(path: string): Promise<string> {
  return shortHash(await readText(path, { mebibytes: 64, fix: 'Import the bulk of it from another file.' }));
}

/** Loads a user's TypeScript or JavaScript, as ES module or CommonJS, with no build step. */
export const loadSourceModule: ModuleLoader = async (path) => {
  const hash = await hashOfModule(path);
  const { createJiti } = await import('jiti');
  try {
    return { exported: defaultExportOf(await createJiti(path, { interopDefault: false }).import(path)), hash };
  } catch (cause) {
    throw new InputError(`${path}: cannot be loaded: ${messageOf(cause)}`, { cause });
  }
};
