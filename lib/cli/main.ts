import { Console } from 'node:console';
import { CommanderError } from 'commander';
import { describeStray, InputError, messageOf } from '../core/errors';
import { EXIT } from './exit-codes';
import { createProgram } from './program';
import { printable } from './terminal';

function explain(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.good : EXIT.badInput;
  const isInput = error instanceof InputError;
  process.stderr.write(`${isInput ? '' : 'ninefold could not finish: '}${printable(messageOf(error))}\n`);
  if (process.env.NINEFOLD_DEBUG) console.error(error);
  return isInput ? EXIT.badInput : EXIT.couldNotTell;
}

function flushed(stream: NodeJS.WriteStream): Promise<unknown> {
  return new Promise((resolve) => stream.write('', resolve));
}

/** Runs the command and ends the process. Users' modules run in it, and must not decide its output or exit code. */
export async function main(version: string): Promise<never> {
  let exitCode: number = EXIT.couldNotTell;
  globalThis.console = new Console(process.stderr);
  process.on('exit', () => {
    process.exitCode = exitCode;
  });
  process.on('uncaughtException', (error) => process.exit(explain(new Error(describeStray(error), { cause: error }))));
  process.on('unhandledRejection', (error) => process.stderr.write(`warning: ${printable(describeStray(error))}\n`));
  // A reader such as `head` may leave early, and the exit code is still wanted.
  process.stdout.on('error', () => {});

  try {
    await createProgram(version, (code) => {
      exitCode = code;
    }).parseAsync();
  } catch (error) {
    exitCode = explain(error);
  }
  await Promise.all([flushed(process.stdout), flushed(process.stderr)]);
  return process.exit();
}
