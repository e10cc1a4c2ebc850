import { readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { filesUnder, ROOT } from './support/project';

const imports = ['bin', 'lambdas', 'lib', 'statemachines'].flatMap((folder) =>
  Object.entries(filesUnder(join(ROOT, folder))).flatMap(([name, source]) => {
    const file = join(folder, name).replaceAll('\\', '/');
    return [...source.matchAll(/(?:from |import\(|require\()'([^']+)'/g)].map(([, target]) => ({
      file,
      target: target.startsWith('.') ? relative(ROOT, join(ROOT, dirname(file), target)).replaceAll('\\', '/') : target,
    }));
  }),
);

describe('imports point inward', () => {
  it.each([
    ['the AWS SDK', /^@(aws-sdk|smithy)\//, /^lib\/adapters\/aws\//],
    [
      'CDK',
      /^(aws-cdk-lib|constructs|cdk-nag|esbuild|statemachines\/|lib\/infra)/,
      /^(lib\/infra\/|statemachines\/|bin\/app\.ts)/,
    ],
    ['the terminal', /^(commander|picocolors|cli-progress|lib\/cli)/, /^(lib\/cli\/|bin\/ninefold\.ts)/],
    ['adapters', /^(lib\/adapters|node:https?$)/, /^(?!lib\/core\/)/],
    ['handlers', /^lambdas\//, /^(lambdas|statemachines|lib\/infra)\//],
  ])('only its own layers import %s', (_, targets, allowed) => {
    const importers = imports.filter(({ target }) => targets.test(target)).map(({ file }) => file);
    expect(importers.length).toBeGreaterThan(0);
    expect(importers.filter((file) => !allowed.test(file))).toEqual([]);
  });

  it('the package needs only what it declares', () => {
    const { dependencies, peerDependencies } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
    const packages = imports
      .filter(
        ({ file, target }) =>
          file !== 'bin/app.ts' && !/^(node:|lib\/|lambdas\/|statemachines\/|package\.json)/.test(target),
      )
      .map(({ target }) => /^(@[^/]+\/)?[^/]+/.exec(target)[0]);
    expect([...new Set(packages)].sort()).toEqual(Object.keys({ ...dependencies, ...peerDependencies }).sort());
  });
});
