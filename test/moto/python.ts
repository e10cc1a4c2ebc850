import { join } from 'node:path';
import { ROOT } from '../support/project';

/** The environment with moto and cfn-lint, which .ci/run creates. */
export const PYTHON = join(ROOT, '.tools/verify/bin/python');
