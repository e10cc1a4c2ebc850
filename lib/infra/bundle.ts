import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, posix, relative, resolve } from 'node:path';
import { AssetHashType, DockerImage } from 'aws-cdk-lib';
import { Code } from 'aws-cdk-lib/aws-lambda';
import type { Construct } from 'constructs';
import { type BuildOptions, buildSync } from 'esbuild';
import { BUNDLE_FILES } from '../../lambdas/contracts';
import type { Suite } from '../core/config/schema';
import { InputError } from '../core/errors';
import type { DeployedSuite } from './deployment';

// The AWS SDK is bundled too: the runtime's own copy may be too old for the calls that we make.
const BUILD: BuildOptions = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  minify: true,
  keepNames: true,
  logLevel: 'error',
};

// CommonJS code that is bundled into an ES module still calls require() for Node's own modules.
const REQUIRE_SHIM = [
  "import { createRequire as __createRequire } from 'node:module';",
  'const require = __createRequire(import.meta.url);',
].join('');

const handlerBundles = new Map<string, Uint8Array>();

function bundleOf(entry: string): Uint8Array {
  const options = { ...BUILD, entryPoints: [entry], mainFields: ['module', 'main'], write: false as const };
  const bundle = handlerBundles.get(entry) ?? buildSync(options).outputFiles[0]?.contents ?? new Uint8Array();
  handlerBundles.set(entry, bundle);
  return bundle;
}

/** A handler bundled by esbuild, with whatever `addFiles` puts beside it. No Docker is needed. */
export function bundledCode(scope: Construct, entry: string, addFiles?: (folder: string) => void): Code {
  return Code.fromAsset(dirname(entry), {
    assetHashType: AssetHashType.OUTPUT,
    bundling: {
      image: DockerImage.fromRegistry('never-used'),
      // CDK reuses a bundle whose options look the same, and cannot see into the function below.
      environment: { CONSTRUCT: scope.node.path },
      local: {
        tryBundle(folder: string): boolean {
          writeFileSync(join(folder, 'index.js'), bundleOf(entry));
          writeFileSync(join(folder, 'package.json'), '{"type":"commonjs"}');
          addFiles?.(folder);
          return true;
        },
      },
    },
  });
}

export function writeJson(folder: string, file: string, value: unknown): void {
  writeFileSync(join(folder, file), JSON.stringify(value));
}

function bundledPath({ modules }: DeployedSuite, module: string): string {
  const index = modules.findIndex((entry) => entry.module === module);
  return posix.join(posix.dirname(BUNDLE_FILES.modules), String(index), basename(module).replace(/\.\w+$/, '.mjs'));
}

/** The suite as the Lambdas know it, with no path of the machine that deployed it. */
export function portableSuite(deployed: DeployedSuite): Suite {
  const { target, evaluators, golden } = deployed.suite;
  return {
    ...deployed.suite,
    golden: golden.map((file) => basename(file)),
    target: target.type === 'module' ? { ...target, module: bundledPath(deployed, target.module) } : target,
    evaluators: evaluators.map((entry) =>
      entry.module ? { ...entry, module: bundledPath(deployed, entry.module) } : entry,
    ),
  };
}

/** Bundles the user's modules, each with its imports and its `files`, and writes the index that loads them. */
export function addModules(folder: string, deployed: DeployedSuite): void {
  const index = join(folder, BUNDLE_FILES.modules);
  const entries = deployed.modules.map(({ module, files = [], hash }) => {
    const path = bundledPath(deployed, module);
    const outfile = join(folder, path);
    const define = { __dirname: 'import.meta.dirname', __filename: 'import.meta.filename' };
    buildSync({ ...BUILD, entryPoints: [module], outfile, format: 'esm', define, banner: { js: REQUIRE_SHIM } });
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
