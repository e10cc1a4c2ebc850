import { dirname, resolve } from 'node:path';
import { InputError } from '../errors';
import { readText } from '../files/text';
import { parseYaml } from '../files/yaml';
import { suggestion } from '../validation/suggest';
import { isObject, MAX_NESTING, nestsTooDeeply } from '../values';
import { awsSchema } from './aws-schema';
import { ConfigChecker } from './checker';
import { incoherenciesOf } from './coherence';
import { expandVariables } from './expand';
import { withSourcePaths } from './facts-schema';
import { findConfigFile, USUAL_FILES } from './find';
import type { Layer } from './layers';
import {
  type Config,
  type ConfigFile,
  environmentSchema,
  fileSchema,
  type Overrides,
  type Suite,
  suiteSchema,
} from './schema';

export interface LoadConfigOptions {
  /** @default `ninefold.yaml`, else `config/ninefold.yaml` */
  readonly file?: string;
  /** The environment whose overrides apply. */
  readonly environment?: string;
}

// A config that names no environment can still be deployed as one of these.
const USUAL_ENVIRONMENTS = ['dev', 'staging', 'prod'];
const TEXT_KEYS = [
  'account',
  'name',
  'owner',
  'agent_id',
  'alias_id',
  'qualifier',
  'client_id',
  'external_id',
  'model',
];
const TEXT_MAPS = ['headers', 'session_attributes'];

function isText(keys: readonly string[]): boolean {
  if (keys.includes('body') || keys.includes('options')) return false;
  return TEXT_KEYS.includes(keys.at(-1) ?? '') || TEXT_MAPS.includes(keys.at(-2) ?? '');
}

function withAbsolutePaths(suite: Suite, folder: string): Suite {
  const { target } = suite;
  return {
    ...suite,
    golden: suite.golden.map((file) => resolve(folder, file)),
    facts: withSourcePaths(suite.facts, (path) => resolve(folder, path)),
    target: target.type === 'module' ? { ...target, module: resolve(folder, target.module) } : target,
    evaluators: suite.evaluators.map((entry) =>
      entry.module ? { ...entry, module: resolve(folder, entry.module) } : entry,
    ),
  };
}

function checkSuiteNames(written: ConfigFile, checker: ConfigChecker): void {
  const names = written.suites.map((suite) => String(suite.name).toLowerCase());
  for (const [index, name] of names.entries()) {
    if (name !== 'undefined' && names.indexOf(name) < index) {
      checker.report(['suites', index, 'name'], `two suites are named "${name}". Rename one.`);
    }
  }
}

interface Settings {
  readonly overrides?: Overrides;
  readonly suites: readonly Suite[];
  readonly aws?: Config['aws'];
}

/** The settings that hold in one environment, or on a laptop when `name` is undefined. */
function settingsOf(written: ConfigFile, name: string | undefined, checker: ConfigChecker): Settings {
  const at = ['environments', name ?? ''];
  const section = written.environments[name ?? ''] ?? {};
  const overrides = checker.check(environmentSchema, [{ path: at, value: section }]);
  const layer = (value: Layer['value'] | undefined, ...path: Layer['path']): Layer[] =>
    value && Object.keys(value).length > 0 ? [{ path, value }] : [];

  const names = written.suites.map((suite) => String(suite.name));
  for (const overridden of Object.keys(overrides?.suites ?? {}).filter((key) => !names.includes(key))) {
    checker.report(
      [...at, 'suites', overridden],
      `no suite is named "${overridden}". ${suggestion(overridden, names)}`,
    );
  }
  const suites = written.suites.flatMap((suite, index) => {
    const layers = [
      ...layer(written.defaults, 'defaults'),
      { path: ['suites', index], value: suite },
      ...layer(overrides?.defaults, ...at, 'defaults'),
      ...layer(overrides?.suites[String(suite.name)], ...at, 'suites', String(suite.name)),
    ];
    return checker.check(suiteSchema, layers, incoherenciesOf) ?? [];
  });
  const aws = checker.check(awsSchema, [{ path: ['aws'], value: written.aws }, ...layer(overrides?.aws, ...at, 'aws')]);
  return { overrides, suites, aws };
}

/** Reads and checks the config. Every environment is checked, so a slip in `prod` shows on a laptop. */
export async function loadConfig({ file = findConfigFile(), environment }: LoadConfigOptions = {}): Promise<Config> {
  if (file === undefined) {
    throw new InputError(`No config found. Write ${USUAL_FILES.join(' or ')}, or name one with --config.`);
  }
  const yaml = parseYaml(await readText(file, { mebibytes: 4, fix: 'Move the cases to a golden set.' }), file, isText);
  if (!isObject(yaml.value)) throw new InputError(`${file}: not a config. It must hold a list named "suites".`);
  if (nestsTooDeeply(yaml.value))
    throw new InputError(`${file}: nested deeper than the limit of ${MAX_NESTING} levels.`);

  const checker = new ConfigChecker(file, yaml);
  const expanded = expandVariables(yaml.value, environment, (path, message) => checker.report(path, message));
  checker.throwIfFlawed();
  const written = checker.required(checker.check(fileSchema, [{ path: [], value: expanded as Layer['value'] }]));
  checkSuiteNames(written, checker);

  const environments = Object.keys(written.environments);
  const choices = environments.length > 0 ? environments : USUAL_ENVIRONMENTS;
  if (environment !== undefined && !choices.includes(environment)) {
    throw new InputError(`${file}: no environment is named "${environment}". ${suggestion(environment, choices)}`);
  }
  const { overrides, suites, aws } = settingsOf(written, environment, checker);
  checker.tolerateReferences();
  for (const other of environments.filter((name) => name !== environment)) settingsOf(written, other, checker);
  checker.throwIfFlawed();

  return {
    file: resolve(file),
    name: written.name,
    environment: environment
      ? { name: environment, account: overrides?.account, region: overrides?.region }
      : undefined,
    suites: suites.map((suite) => withAbsolutePaths(suite, dirname(file))),
    prices: { ...written.prices, ...overrides?.prices },
    aws: checker.required(aws),
  };
}

export function selectSuites(config: Config, names?: readonly string[]): readonly Suite[] {
  const known = config.suites.map((suite) => suite.name);
  const unknown = names?.find((name) => !known.includes(name));
  if (unknown !== undefined) throw new InputError(`No suite is named "${unknown}". ${suggestion(unknown, known)}`);
  if (names?.length === 0) throw new InputError(`No suite is selected. Use one of: ${known.join(', ')}.`);
  return config.suites.filter((suite) => !names || names.includes(suite.name));
}
