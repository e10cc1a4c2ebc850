import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { bin } from '../package.json';

export interface Measure {
  readonly seconds: number;
  readonly mebibytes: number;
}

export const ROOT = join(__dirname, '..');
export const SCRATCH = mkdtempSync(join(tmpdir(), 'ninefold-bench-'));
process.on('exit', () => rmSync(SCRATCH, { recursive: true, force: true }));

const PEAKS = join(SCRATCH, 'peaks');
// On Linux, maxRSS starts at the parent's size, and VmHWM does not.
const PROBE = scratchFile(
  'probe.cjs',
  `const fs = require('fs');
  const peak = () => process.platform === 'linux'
    ? /VmHWM:\\s*(\\d+)/.exec(fs.readFileSync('/proc/self/status', 'utf8'))[1]
    : process.resourceUsage().maxRSS;
  process.on('exit', () => fs.appendFileSync(${JSON.stringify(PEAKS)}, peak() + ' '));`,
);

export const OFFLINE = {
  AWS_EC2_METADATA_DISABLED: 'true',
  AWS_ACCESS_KEY_ID: 'testing',
  AWS_SECRET_ACCESS_KEY: 'testing',
  AWS_REGION: 'us-east-1',
  AWS_ENDPOINT_URL: 'http://127.0.0.1:5000',
  CDK_DISABLE_CLI_TELEMETRY: 'true',
  PROMPTFOO_DISABLE_TELEMETRY: '1',
  PROMPTFOO_DISABLE_UPDATE: '1',
  PROMPTFOO_DISABLE_SHARING: '1',
  PROMPTFOO_DISABLE_REMOTE_GENERATION: '1',
  PROMPTFOO_CONFIG_DIR: join(SCRATCH, 'promptfoo'),
};

export function scratchFile(name: string, content: string): string {
  writeFileSync(join(SCRATCH, name), content);
  return join(SCRATCH, name);
}

export function node(...args: string[]): string[] {
  return [process.execPath, ...args];
}

export function ninefold(...args: string[]): string[] {
  return node(join(ROOT, bin.ninefold), ...args);
}

export interface MeasureOptions {
  readonly repeats?: number;
  readonly variables?: Record<string, string>;
  /** The exit code of a run that did the whole job. */
  readonly exitCode?: number;
}

/** The median wall time of a whole process, and its peak memory. */
export async function measure(
  command: readonly string[],
  { repeats = 5, variables, exitCode = 0 }: MeasureOptions = {},
): Promise<Measure> {
  const [program = '', ...args] = command;
  const env = { ...process.env, ...OFFLINE, ...variables, NODE_OPTIONS: `--require ${JSON.stringify(PROBE)}` };
  const measures: Measure[] = [];
  for (let repeat = 0; repeat < repeats; repeat++) {
    writeFileSync(PEAKS, '');
    const started = performance.now();
    const child = spawn(program, args, { cwd: SCRATCH, env, stdio: ['ignore', 'ignore', 'pipe'] });
    const [[code], errors] = await Promise.all([once(child, 'close'), text(child.stderr)]);
    const seconds = (performance.now() - started) / 1000;
    if (code !== exitCode) throw new Error(`${command.join(' ')} exited ${code}: ${errors}`);
    measures.push({ seconds, mebibytes: Math.max(...readFileSync(PEAKS, 'utf8').split(' ').map(Number)) / 1024 });
  }
  return measures.sort((a, b) => a.seconds - b.seconds)[Math.floor(repeats / 2)] as Measure;
}

export function report(
  work: string,
  ours: Measure,
  ...others: (readonly [name: string, theirs: Measure | undefined])[]
): void {
  const ratios = others.flatMap(([name, theirs]) => {
    if (!theirs) return [];
    const [time, memory] = [ours.seconds / theirs.seconds, ours.mebibytes / theirs.mebibytes];
    return `${time.toFixed(3)} of the time and ${memory.toFixed(2)} of the memory of ${name}`;
  });
  console.log(`| ${work} | ${ours.seconds.toFixed(2)} s, ${ours.mebibytes.toFixed(0)} MiB | ${ratios.join('; ')} |`);
}
