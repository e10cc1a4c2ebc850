import { type Context, createContext, Script } from 'node:vm';
import { codeOf } from '../../errors';
import { clip } from '../../values';

const TIME_LIMIT_MS = 1000;
const STEPS_WITHOUT_GUARD = 20_000_000;

const guardedTest = new Script('regex.test(text)');
let sandbox: Context | undefined;

function count(source: string, characters: RegExp): number {
  return source.match(characters)?.length ?? 0;
}

/** A user's regular expression, which is interrupted if it backtracks for too long. */
export class BoundedRegex {
  private readonly regex: RegExp;
  private readonly longestUnguardedText: number;

  constructor(pattern: string, flags: string = '') {
    const [prefix = '', inlineFlags = ''] = /^\(\?([ims]+)\)/.exec(pattern) ?? [];
    const unicode = /\\[pPu]\{/.test(pattern) ? 'u' : '';
    this.regex = new RegExp(pattern.slice(prefix.length), [...new Set(flags + inlineFlags + unicode)].join(''));

    // The guard starts a thread for each match, so it is left out where even the worst case is short: without
    // repeated groups or back-references, each repetition multiplies the steps by at most the text's length,
    // and each alternative by two.
    const { source } = this.regex;
    const mayBeExponential = /\)[*+{]|\\[1-9k]/.test(source);
    const stepsPerPosition = source.length * 2 ** count(source, /[?|]/g);
    const degree = 1 + count(source, /[*+{]/g);
    this.longestUnguardedText = mayBeExponential ? 0 : (STEPS_WITHOUT_GUARD / stepsPerPosition) ** (1 / degree);
  }

  test(text: string): boolean {
    if (text.length + 1 < this.longestUnguardedText) return this.regex.test(text);
    sandbox ??= createContext();
    try {
      return guardedTest.runInContext(Object.assign(sandbox, { regex: this.regex, text }), { timeout: TIME_LIMIT_MS });
    } catch (cause) {
      if (codeOf(cause) !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw cause;
      const fix = 'Remove repetition inside repetition, such as (a+)+.';
      throw new Error(`the regex ${clip(String(this), 80)} was stopped after ${TIME_LIMIT_MS} ms. ${fix}`, { cause });
    }
  }

  toString(): string {
    return String(this.regex);
  }
}
