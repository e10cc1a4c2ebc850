import { isObject } from '../core/values';

/** An ES module's default export, or what a CommonJS one exports. Compiled modules wrap it twice. */
export function defaultExportOf(module: unknown): unknown {
  return isObject(module) && module.default !== undefined && module.default !== module
    ? defaultExportOf(module.default)
    : module;
}
