import type { Path } from '../validation/validate';
import { isObject, type JsonObject } from '../values';

/** Settings, and where they stand in the file. */
export interface Layer {
  readonly path: Path;
  readonly value: JsonObject;
}

function merge(base: unknown, override: unknown, key: string = ''): unknown {
  if (!isObject(base) || !isObject(override)) return override;
  // Half of one kind of target and half of another is neither, and the same goes for a request body.
  const changesKind = ['target', 'warehouse'].includes(key) && 'type' in override && override.type !== base.type;
  if (key === 'body' || (changesKind && 'type' in base)) return override;
  const merged = { ...base };
  for (const [name, value] of Object.entries(override)) merged[name] = merge(base[name], value, name);
  return merged;
}

/** Later layers win. Maps are merged key by key; lists are replaced. */
export function mergeLayers(layers: readonly Layer[]): unknown {
  return layers.map((layer) => layer.value).reduce<unknown>((base, override) => merge(base, override), {});
}
