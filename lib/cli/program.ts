import { Command, InvalidArgumentError } from 'commander';
import { CALCULATION_POLICIES } from '../core/facts/options';
import type { CommonFlags, RunFlags, ScheduledFlags, ScoreFlags } from './flags';

function commaList(value: string, earlier: string[] = []): string[] {
  return [...earlier, ...value.split(',').flatMap((item) => item.trim() || [])];
}

function trials(value: string): number {
  if (/^\d+$/.test(value) && Number(value) >= 1 && Number(value) <= 100) return Number(value);
  throw new InvalidArgumentError('Give a whole number from 1 to 100.');
}

function share(value: string): number {
  if (value.trim() && Number(value) >= 0 && Number(value) <= 1) return Number(value);
  throw new InvalidArgumentError('Give a share from 0 to 1, such as 0.9.');
}

function policy(value: string): string {
  const known = CALCULATION_POLICIES.find((each) => each === value.trim().toLowerCase());
  if (known) return known;
  throw new InvalidArgumentError(`Give one of: ${CALCULATION_POLICIES.join(', ')}.`);
}

const EXIT_CODES = '\nExit codes: 0 good, 1 the agent fell short, 2 bad usage or input, 3 could not tell.';

/** The commands and their options. Each command's code is loaded only when it is run. */
export function createProgram(version: string, exitWith: (code: number) => void): Command {
  const program = new Command('ninefold')
    .description('Continuous evaluation for production AI agents.')
    .version(version)
    .option('--config <file>', 'default: ninefold.yaml, else config/ninefold.yaml')
    .option('--overrides <environment>', "apply an environment's overrides to this local run")
    .option('--json', 'print one line of JSON for each suite')
    .configureHelp({ showGlobalOptions: true })
    .addHelpText('afterAll', EXIT_CODES)
    .exitOverride();

  const command = <Flags extends CommonFlags>(
    name: string,
    action: (flags: Flags, args: string[]) => Promise<number>,
  ): Command => {
    const added = program.command(name).option('--out <file>', 'write every result there, one JSON line each');
    return added.action(async () => exitWith(await action(added.optsWithGlobals(), added.args)));
  };
  const suiteOption = ['--suite <names>', 'only these suites', commaList] as const;
  const thresholdOption = ['--threshold <share>', 'the pass rate to reach, such as 0.9', share] as const;
  const calculationsOption = [
    '--calculations <policy>',
    'for facts: forbid, disclosed (default) or allow',
    policy,
  ] as const;

  command<ScoreFlags>('score <file>', async (flags, [file = '']) => (await import('./score')).scoreCommand(file, flags))
    .description('score recorded answers; needs no config')
    .option('--evaluators <names>', 'built-in names or module files (default: expected)', commaList)
    .option(...calculationsOption)
    .option('--suite <name>', "use this suite's facts settings")
    .option(...thresholdOption);

  command<RunFlags>('run', async (flags) => (await import('./run')).runCommand(flags))
    .description("put each suite's golden set to its agent")
    .option(...suiteOption)
    .option('--tag <tags>', 'only cases with any of these tags', commaList)
    .option('--case <ids>', 'only these cases', commaList)
    .option('--trials <k>', 'trials of each case', trials)
    .option(...thresholdOption)
    .option(...calculationsOption)
    .option('--resume', 'carry on the last run, if it was cut short');

  command<ScheduledFlags>('canary', async (flags) => (await import('./canary')).canaryCommand(flags))
    .description('run one 30-minute window; three breached in a row page')
    .option(...suiteOption)
    .option('--at <time>', 'the window that holds this ISO time (default: now)');

  command<ScheduledFlags>('daily', async (flags) => (await import('./daily')).dailyCommand(flags))
    .description("run the whole set for one day, at the gate's thresholds")
    .option(...suiteOption)
    .option('--at <time>', 'the UTC day that holds this ISO time (default: now)');

  return program;
}
