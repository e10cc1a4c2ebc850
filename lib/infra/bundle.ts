import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { AssetHashType, DockerImage } from 'aws-cdk-lib';
import { Code } from 'aws-cdk-lib/aws-lambda';
import type { Construct } from 'constructs';
import { type BuildOptions, buildSync } from 'esbuild';

// The AWS SDK is bundled too: the runtime's own copy may be too old for the calls that we make.
export const BUILD: BuildOptions = {
  bundle: true,
  platform: 'node',
  target: 'node20',
  minify: true,
  keepNames: true,
  logLevel: 'error',
};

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
