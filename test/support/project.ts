import { spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { loadConfig, run, score } from '../../lib';
import { bin } from '../../package.json';
import { atEnd } from './cleanup';

export const ROOT = join(__dirname, '../..');

export const toLines = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join('');
export const fromLines = (lines) =>
  lines
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));

/** Cases `c0`, `c1`, ..., which an agent that repeats the question passes. */
export const echoCases = (count, extra = {}) =>
  Array.from({ length: count }, (_, n) => ({
    id: `c${n}`,
    input: `say ${n}`,
    expected: { equals: `say ${n}` },
    ...extra,
  }));

export function filesUnder(folder) {
  const paths = readdirSync(folder, { recursive: true }).filter((path) => statSync(join(folder, path)).isFile());
  return Object.fromEntries(paths.sort().map((path) => [path, readFileSync(join(folder, path), 'utf8')]));
}

/** A user's folder. Lists are written as JSONL, and objects as JSON, which is also YAML. */
export class Project {
  folder = mkdtempSync(join(tmpdir(), 'ninefold-test-'));
  store = this.path('.ninefold');

  constructor(files = {}) {
    atEnd(() => rmSync(this.folder, { recursive: true, force: true }));
    for (const [name, content] of Object.entries(files)) this.write(name, content);
  }

  /** One suite named `agent`, over `golden.jsonl`. */
  static withSuite(target, cases, suite = {}, rest = {}) {
    const suites = [{ name: 'agent', target, golden: 'golden.jsonl', evaluators: ['expected'], ...suite }];
    return new Project({ 'ninefold.yaml': { suites, ...rest }, 'golden.jsonl': cases });
  }

  path(name) {
    return join(this.folder, name);
  }

  write(name, content) {
    const isRaw = typeof content === 'string' || Buffer.isBuffer(content);
    mkdirSync(dirname(this.path(name)), { recursive: true });
    writeFileSync(
      this.path(name),
      isRaw ? content : Array.isArray(content) ? toLines(content) : JSON.stringify(content, null, 2),
    );
    return this;
  }

  read(name) {
    return readFileSync(this.path(name), 'utf8');
  }

  config(environment) {
    return loadConfig({ file: this.path('ninefold.yaml'), environment });
  }

  async options() {
    return { config: await this.config(), store: this.store };
  }

  async run(options = {}) {
    const results = [];
    const onResults = (group) => void results.push(...group);
    const [summary] = await run({ ...(await this.options()), onResults, ...options });
    return { summary, results, result: results[0] };
  }

  async score(name, evaluators = ['expected'], options = {}) {
    const results = [];
    const onResults = (group) => void results.push(...group);
    const summary = await score({ file: this.path(name), evaluators, store: this.store, onResults, ...options });
    return { summary, results, result: results[0] };
  }

  /** Starts the built command. */
  start(args, env = {}) {
    const child = spawn(process.execPath, [join(ROOT, bin.ninefold), ...args], {
      cwd: this.folder,
      env: { ...process.env, ...env },
    });
    const exit = new Promise((resolve) => child.on('close', resolve));
    const ended = Promise.all([exit, text(child.stdout), text(child.stderr)]).then(([code, stdout, stderr]) => ({
      code,
      stdout,
      stderr,
      json: args.includes('--json') ? fromLines(stdout)[0] : undefined,
    }));
    return { child, ended };
  }

  cli(...args) {
    return this.start(args).ended;
  }
}

export async function until(isTrue) {
  for (let waited = 0; !(await isTrue()); waited += 10) {
    if (waited > 60_000) throw new Error(`still false: ${isTrue}`);
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
}
