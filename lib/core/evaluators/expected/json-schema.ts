import Ajv, { type Options, type ValidateFunction } from 'ajv';
import Ajv2019 from 'ajv/dist/2019.js';
import Ajv2020 from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';
import type { JsonObject } from '../../values';
import { BoundedRegex } from './regex';

const regExp = Object.assign((pattern: string, flags: string) => new BoundedRegex(pattern, flags), { code: '' });

// A misspelt keyword would check nothing, so unknown ones stay errors.
const OPTIONS: Options = { strictTypes: false, strictTuples: false, addUsedSchema: false, code: { regExp } };

const compilers = new Map<unknown, Ajv>();

/** Compiles a schema to a function that says why a value does not fit it. Throws if the schema is not valid. */
export function compileSchema(schema: JsonObject): (value: unknown) => string | undefined {
  const { $schema, ...rest } = schema;
  const draft = String($schema ?? '');
  const Compiler = /draft-0[467]/.test(draft) ? Ajv : draft.includes('2019') ? Ajv2019 : Ajv2020;
  const compiler = compilers.get(Compiler) ?? addFormats(new Compiler(OPTIONS));
  compilers.set(Compiler, compiler);
  // An asynchronous schema answers with a promise, which would read as a pass.
  const fits: ValidateFunction = compiler.compile({ ...rest, $async: false });
  return (value) => (fits(value) ? undefined : compiler.errorsText(fits.errors, { dataVar: 'the answer' }));
}
