import { spawnSync } from 'node:child_process';
import { synthesize } from '../support/assembly';
import { PYTHON } from './python';

// cfn-lint's schemas are older than these two alarm properties. CDK's validator knows and checks them.
const TOO_NEW = /\('(EvaluationWindow|WarmUpConfiguration)' was unexpected\)/;
// W3005 is a DependsOn that a reference already implies, which CDK always writes.
const LINT = ['-c', 'from cfnlint.runner import main; main()', '-f', 'json', '-r', 'us-east-1', '-i', 'W3005', '-t'];

it.each(['dev', 'staging', 'prod'])('cfn-lint finds nothing in %s', async (env) => {
  const { files } = await synthesize({ env });
  const findings = JSON.parse(spawnSync(PYTHON, [...LINT, ...files], { encoding: 'utf8' }).stdout);
  expect(
    findings.map(({ Rule, Message }) => `${Rule.Id} ${Message}`).filter((finding) => !TOO_NEW.test(finding)),
  ).toEqual([]);
});
