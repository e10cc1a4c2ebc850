import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { buildSync } from 'esbuild';
import { dependencies } from '../package.json';

// What every command loads is bundled, because reading it as hundreds of files would be most of a short run.
const BUNDLED = ['zod', 'yaml', 'commander', 'picocolors', 'cli-progress', 'fastest-levenshtein', 'cockatiel'];

rmSync('dist', { recursive: true, force: true });

const tsc = join(dirname(require.resolve('typescript/package.json')), 'bin/tsc');
execFileSync(process.execPath, [tsc, '--project', 'tsconfig.build.json'], { stdio: 'inherit' });

buildSync({
  entryPoints: ['bin/ninefold.ts'],
  outdir: 'dist/cli',
  outExtension: { '.js': '.mjs' },
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  external: Object.keys(dependencies).filter((name) => !BUNDLED.includes(name)),
  banner: { js: "import { createRequire } from 'node:module'; const require = createRequire(import.meta.url);" },
  logLevel: 'warning',
});
