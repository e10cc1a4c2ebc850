import { METRICS } from '../../lib/core/metrics/metrics';
import { startCloud } from '../stand-ins/cloud';
import { synthesize } from '../support/assembly';
import { comparable, deployedReports, localReports, STEPS } from '../support/bad-refresh';

let assembly;
let cloud;
let reports;

beforeAll(async () => {
  assembly = await synthesize({ env: 'dev' });
  cloud = await startCloud(assembly);
  reports = await deployedReports(cloud.functions, cloud.start);
}, 300_000);

const seenBy = (alarm) => cloud.aws.monitoring.valuesSeenBy(assembly.alarm(alarm));

describe('the synthesized dev environment, through a bad data refresh', () => {
  it('reaches the verdicts and figures of the local run', async () => {
    expect(reports).toEqual(await localReports());
  });

  it('raises the paging metric to the alarm threshold on the third bad window, and clears it', () => {
    expect(seenBy('performance-agent-page')).toEqual([0, 1, 2, 3, 0]);
    expect(assembly.alarm('performance-agent-page').Threshold).toBe(3);
    expect(seenBy('account-resolver-page')).toEqual([0, 0, 0, 0, 0]);
  });

  it('feeds the ticket and heartbeat alarms', () => {
    expect(seenBy('performance-agent-ticket')).toEqual([1]);
    expect(seenBy('account-resolver-ticket')).toEqual([0]);
    expect(seenBy('performance-agent-canary-silent')).toEqual([1, 1, 1, 1, 1]);
    expect(seenBy('performance-agent-daily-silent')).toEqual([1]);
  });

  it('publishes metrics for all five dimensions', () => {
    const dimensions = new Set(cloud.aws.monitoring.points.map((point) => METRICS[point.MetricName].dimension));
    expect([...dimensions].sort()).toEqual(['cost', 'operations', 'performance', 'quality', 'safety']);
  });

  it('makes no call that its roles do not allow', () => {
    expect(cloud.aws.denied).toEqual([]);
    const actions = new Set(cloud.aws.calls.map((call) => call.action));
    expect([...actions]).toEqual(
      expect.arrayContaining(['s3:PutObject', 'kms:Decrypt', 'lambda:InvokeFunction', 'cloudwatch:PutMetricData']),
    );
  });

  it("keeps the role that runs users' code away from verdicts, metrics and other suites", () => {
    const { Role } = assembly.one('Lambda::Function', ({ id }) => id.startsWith('SuitesalesassistantEvaluate'));
    const bucket = assembly.one('S3::Bucket').arn;
    expect(cloud.may(Role, 's3:PutObject', `${bucket}/transcripts/sales-assistant/canary/x/results/0`)).toBe(true);
    expect(cloud.may(Role, 's3:PutObject', `${bucket}/verdicts/sales-assistant/canary/x`)).toBe(false);
    expect(cloud.may(Role, 's3:PutObject', `${bucket}/runs/sales-assistant/canary/x/summary.json`)).toBe(false);
    expect(cloud.may(Role, 's3:GetObject', `${bucket}/transcripts/performance-agent/canary/x/results/0`)).toBe(false);
    expect(cloud.may(Role, 'cloudwatch:PutMetricData', '*', { 'cloudwatch:namespace': 'Ninefold' })).toBe(false);
  });

  it('keeps questions and answers out of the logs, and out of every file that never expires', () => {
    const kept = ['runs/', 'verdicts/', 'journal/'].map((prefix) => cloud.aws.s3.text(prefix)).join('');
    expect(cloud.aws.s3.text('transcripts/')).toMatch(/Corvane Freight/);
    expect(cloud.functions.logs).toMatch(/"service":"ninefold"/);
    expect(kept + cloud.functions.logs).not.toMatch(/Corvane Freight|\$\d/);
  });

  it('changes nothing when a schedule is delivered again', async () => {
    const state = () => [
      cloud.aws.s3.keys(),
      cloud.aws.monitoring.points.length,
      cloud.aws.calls.filter((call) => call.action.startsWith('lambda')).length,
    ];
    const before = state();
    expect(reports).toContainEqual(comparable(await cloud.start('performance-agent-canary', STEPS[3].time)));
    expect(state()).toEqual(before);
  });
});
