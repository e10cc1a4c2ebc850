import { cpSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, posix, relative, resolve, sep } from 'node:path';
import { build, type Plugin, transform } from 'esbuild';
import { BUNDLE_FILES } from '../../lambdas/contracts';
import { hashOfModule } from '../adapters/local/modules';
import { withSourcePaths } from '../core/config/facts-schema';
import type { Suite } from '../core/config/schema';
import type { ModuleConfig } from '../core/config/target-schema';
import { InputError } from '../core/errors';
import { BUILD } from './bundle';
import type { DeployedSuite } from './deployment';

export interface BundledModule extends ModuleConfig {
  readonly hash: string;
  readonly code: Uint8Array;
}

// CommonJS code that is bundled into an ES module still calls require() for Node's own modules.
const PRELUDE = [
  "import { createRequire as __createRequire } from 'node:module';",
  'const require = __createRequire(import.meta.url);',
  'const __urlOf = (path) => new URL(path, import.meta.url).href;',
  "const __pathOf = (path) => require('node:path').join(import.meta.dirname, path);",
].join('');

const OWN_PLACE = {
  __dirname: '__ownFolder',
  __filename: '__ownFile',
  'import.meta.dirname': '__ownFolder',
  'import.meta.filename': '__ownFile',
  'import.meta.url': '__ownUrl',
};

/** Lets each bundled file go on finding its neighbours, as though it still stood in its own folder. */
function keepingPlaces(root: string): Plugin {
  return {
    name: 'keep-places',
    setup({ onLoad }) {
      onLoad({ filter: /\.[cm]?[jt]s$/ }, async ({ path }) => {
        const source = readFileSync(path, 'utf8');
        if (!/__dirname|__filename|import\.meta/.test(source)) return undefined;
        const { code } = await transform(source, { loader: path.endsWith('ts') ? 'ts' : 'js', define: OWN_PLACE });
        const place = relative(root, path).replaceAll(sep, '/');
        const [file, folder] = [place, posix.dirname(place)].map((text) => JSON.stringify(text));
        const own = `var __ownFile = __pathOf(${file}), __ownFolder = __pathOf(${folder}), __ownUrl = __urlOf(${file});`;
        return { contents: own + code.replace(/^#!.*/, '') };
      });
    },
  };
}

export async function bundleModule(entry: ModuleConfig): Promise<BundledModule> {
  const plugins = [keepingPlaces(dirname(realpathSync(entry.module)))];
  const { outputFiles } = await build({
    ...BUILD,
    entryPoints: [entry.module],
    format: 'esm',
    banner: { js: PRELUDE },
    plugins,
    write: false,
  });
  return { ...entry, hash: await hashOfModule(entry.module), code: outputFiles[0]?.contents ?? new Uint8Array() };
}

function bundledPath({ modules }: DeployedSuite, module: string): string {
  const index = modules.findIndex((entry) => entry.module === module);
  return posix.join(posix.dirname(BUNDLE_FILES.modules), String(index), basename(module).replace(/\.\w+$/, '.mjs'));
}

/** The suite as the Lambdas know it, with no path of the machine that deployed it. */
export function portableSuite(deployed: DeployedSuite): Suite {
  const { target, evaluators, golden, facts } = deployed.suite;
  return {
    ...deployed.suite,
    golden: golden.map((file) => basename(file)),
    facts: withSourcePaths(facts, (path) => bundledPath(deployed, path)),
    target: target.type === 'module' ? { ...target, module: bundledPath(deployed, target.module) } : target,
    evaluators: evaluators.map((entry) =>
      entry.module ? { ...entry, module: bundledPath(deployed, entry.module) } : entry,
    ),
  };
}

/** Writes the user's modules, each with its `files`, and the index that loads them. */
export function addModules(folder: string, deployed: DeployedSuite): void {
  const index = join(folder, BUNDLE_FILES.modules);
  const entries = deployed.modules.map(({ module, files = [], hash, code }) => {
    const path = bundledPath(deployed, module);
    const outfile = join(folder, path);
    mkdirSync(dirname(outfile), { recursive: true });
    writeFileSync(outfile, code);
    for (const file of files) {
      const inside = relative(dirname(module), resolve(dirname(module), file));
      if (inside.startsWith('..'))
        throw new InputError(`${module}: "${file}" is outside the module's folder. Move it there.`);
      cpSync(join(dirname(module), inside), join(dirname(outfile), inside), { recursive: true, dereference: true });
    }
    const specifier = `./${posix.relative(posix.dirname(BUNDLE_FILES.modules), path).split('/').map(encodeURIComponent).join('/')}`;
    return `${JSON.stringify(path)}: { hash: "${hash}", load: () => import(${JSON.stringify(specifier)}) }`;
  });
  mkdirSync(dirname(index), { recursive: true });
  writeFileSync(index, `module.exports = {${entries.join(',\n')}};\n`);
}
