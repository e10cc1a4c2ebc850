import { InputError } from '../errors';
import { formatPath, type Path } from '../validation/validate';
import { isObject } from '../values';
import { CREDENTIAL_KEYS, type Reference, referencesIn, replaceReferences, variableValue } from './references';

/**
 * Fills in `${NAME}` wherever a value is no credential, and drops keys that were left blank. An environment that
 * is not selected keeps its references, since its variables need not be set.
 */
export function expandVariables(
  file: unknown,
  selected: string | undefined,
  report: (path: Path, message: string) => void,
): unknown {
  const plainValue = (reference: Reference): string => {
    if (reference.kind === 'variable') return variableValue(reference, process.env);
    throw new InputError(`a secret can be used only under: ${CREDENTIAL_KEYS.join(', ')}.`);
  };

  const expandText = (text: string, path: Path): string => {
    const isDeferred = path.some((key) => CREDENTIAL_KEYS.includes(key));
    const isElsewhere = path[0] === 'environments' && path[1] !== selected;
    try {
      referencesIn(text);
      return isDeferred || isElsewhere ? text : replaceReferences(text, plainValue);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      report(path, `in ${formatPath(path)}, ${error.message}`);
      return text;
    }
  };

  const expand = (value: unknown, path: Path): unknown => {
    if (typeof value === 'string') return expandText(value, path);
    if (Array.isArray(value)) return value.map((item, index) => expand(item, [...path, index]));
    if (!isObject(value)) return value;
    const keepsBlanks = path.includes('body') || path.includes('options');
    const isNamedEntry = ['environments', 'identities', 'entities'].includes(String(path.at(-1)));
    const entries = Object.entries(value).filter(([, item]) => item !== null || keepsBlanks || isNamedEntry);
    return Object.fromEntries(
      entries.map(([key, item]) => [key, expand(isNamedEntry && !keepsBlanks ? (item ?? {}) : item, [...path, key])]),
    );
  };

  return expand(file, []);
}
