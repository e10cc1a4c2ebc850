import { lowerCased } from '../validation/fields';
import type { Path } from '../validation/validate';
import { isObject, type JsonObject } from '../values';
import { TARGET_SCHEMAS } from './target-schema';

/** Settings, and where they stand in the file. */
export interface Layer {
  readonly path: Path;
  readonly value: JsonObject;
}

// An agent keeps its formats and its pace wherever it is hosted. Its address and credentials do not carry over.
const PORTABLE_TARGET_KEYS = ['body', 'reply', 'timeout_seconds', 'retries'];

/** What is left of a target, source or warehouse when a later layer makes it one of another type. */
function keptAs(type: unknown, base: JsonObject): JsonObject {
  const shape = TARGET_SCHEMAS.find((schema) => schema.shape.type.value === type)?.shape ?? {};
  return Object.fromEntries(Object.entries(base).filter(([key]) => PORTABLE_TARGET_KEYS.includes(key) && key in shape));
}

function merge(base: unknown, override: unknown, key?: string): unknown {
  // Half of one request body and half of another is neither.
  if (!isObject(base) || !isObject(override) || key === 'body') return override;
  const [before, after] = [lowerCased(base.type), lowerCased(override.type)];
  const changesType = key !== 'options' && before && after && before !== after;
  const merged = changesType ? keptAs(after, base) : { ...base };
  for (const [name, value] of Object.entries(override)) merged[name] = merge(merged[name], value, name);
  return merged;
}

/** Later layers win. Maps are merged key by key; lists are replaced. */
export function mergeLayers(layers: readonly Layer[]): unknown {
  return layers.reduce<unknown>((base, layer) => merge(base, layer.value), {});
}
