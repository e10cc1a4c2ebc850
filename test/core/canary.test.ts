import fc from 'fast-check';
import { canary, daily } from '../../lib';
import { FolderStore } from '../../lib/adapters/local/folder-store';
import { streakAt, verdictKey } from '../../lib/core/canary/history';
import { concurrencyFor, sliceOf } from '../../lib/core/canary/slice';
import { CALLING_MINUTES, parseTime, slotAt } from '../../lib/core/canary/slots';
import { pagingLevel } from '../../lib/core/canary/streak';
import { batchCount, fanOutOf } from '../../lib/core/run/fan-out';
import { createRecord } from '../../lib/core/store/records';
import { echo, jsonReply, serve, wrong } from '../stand-ins/http';
import { echoCases, filesUnder, Project } from '../support/project';

const timeOf = (window) => new Date(Date.UTC(2026, 2, 1, 22, 30 * window));
const BEHAVIOURS = { H: echo, B: wrong, I: () => ({ status: 403 }) };
const DEFAULTS = { canary: {} };

async function watched(cases = 12, suite = {}) {
  const agent = await serve(echo);
  const project = Project.withSuite(agent.target, echoCases(cases), suite);
  const options = await project.options();
  const window = async (number, behaviour) => {
    agent.respond = BEHAVIOURS[behaviour] ?? behaviour;
    return (await canary({ ...options, at: timeOf(number) }))[0];
  };
  return { agent, project, options, window };
}

describe('streaks', () => {
  // H healthy, B breached, I inconclusive, - missing. In the outcome, ! is a page.
  it.each([
    ['HBHBBH', '0 1 0 1 2 0'],
    ['BBBBH', '1 2 3! 4! 0'],
    ['BIB-B', '1 1 2 3!'],
    ['BBI-IB', '1 2 2 2 3!'],
    ['BBI-I-B', '1 2 2 2 1'],
    ['BB----BB', '1 2 1 2'],
    ['BBBIIIIBH', '1 2 3! 3! 3! 3! 0! 1! 0'],
  ])('%s gives %s', async (windows, outcome) => {
    const { window } = await watched();
    const reports = [];
    for (const [number, behaviour] of [...windows].entries())
      if (behaviour !== '-') reports.push(await window(number, behaviour));
    expect(reports.map(({ streak, page }) => `${streak}${page ? '!' : ''}`).join(' ')).toBe(outcome);
    expect(reports.map((report) => pagingLevel(report) >= 3)).toEqual(reports.map((report) => report.page));
  });

  it('follow slot order and not arrival, and a late window raises no alarm', async () => {
    const { window } = await watched();
    await window(0, 'B');
    await window(2, 'B');
    expect(await window(1, 'H')).toMatchObject({ late: true });
    expect(await window(3, 'B')).toMatchObject({ streak: 2, page: false });
    await window(6, 'H');
    expect(await window(4, 'B')).toMatchObject({ streak: 3, page: false, late: true });
  });

  it('are not silenced by a window that was dated into the future', async () => {
    const { window } = await watched();
    await window(48 * 365 * 500, 'H');
    for (const number of [0, 1]) await window(number, 'B');
    expect(await window(2, 'B')).toMatchObject({ page: true });
  });

  it('read only recent verdicts, and still agree with the whole history', () =>
    fc.assert(
      fc.asyncProperty(fc.stringMatching(/^([BI-]{0,25}H?){2}$/, { size: 'medium' }), async (windows) => {
        const store = new FolderStore(new Project().store);
        const opened = jest.spyOn(store, 'open');
        for (const [number, letter] of [...windows].entries()) {
          if (letter === '-') continue;
          const slot = slotAt('canary', timeOf(number));
          const verdict = { H: 'healthy', B: 'breached', I: 'inconclusive' }[letter];
          opened.mockClear();
          const streak = await streakAt(store, 's', slot, verdict);
          const runs = windows
            .slice(0, number + 1)
            .split('H')
            .at(-1)
            .split(/[I-]{4,}/)
            .map((run) => run.replace(/[I-]/g, '').length);
          expect(streak).toMatchObject({ streak: runs.at(-1), page: runs.some((length) => length >= 3) });
          expect(opened.mock.calls.length).toBeLessThanOrEqual(12);
          await createRecord(store, verdictKey('s', slot), { slot_number: slot.number, verdict, ...streak });
        }
      }),
      { numRuns: 25 },
    ));
});

describe('a window', () => {
  const failing = (count) => (request) => (Number(request.json.prompt.slice(4)) < count ? wrong() : echo(request));

  it('breaches below 0.75, where the daily run wants 0.90', async () => {
    const { window, options } = await watched(10);
    expect(await window(0, failing(3))).toMatchObject({ verdict: 'breached' });
    expect(await window(1, failing(2))).toMatchObject({ verdict: 'healthy' });
    expect(await daily({ ...options, at: timeOf(0) })).toMatchObject([{ outcome: 'fail', ticket: true, cases: 10 }]);
  });

  it('breaches when the agent is down', async () => {
    const { agent, window } = await watched();
    agent.close();
    expect(await window(0, 'H')).toMatchObject({ verdict: 'breached', agent_errors: 10 });
  });

  it('changes nothing when it is run again, at any time within it', async () => {
    const { agent, project, window } = await watched();
    const first = await window(0, 'B');
    const stored = filesUnder(project.store);
    expect(await window(0.9, 'H')).toEqual(first);
    expect(filesUnder(project.store)).toEqual(stored);
    expect(agent.requests).toHaveLength(10);
  });

  it('calls the agent once when it is run twice at once', async () => {
    const { agent, window } = await watched();
    const [first, second] = await Promise.all([window(0, 'H'), window(0, 'H')]);
    expect(second).toEqual(first);
    expect(agent.requests).toHaveLength(10);
  });

  it('stops calling at its deadline, and does not pass on what it got to', async () => {
    const { window } = await watched(10, { concurrency: 1 });
    const minutes = jest.replaceProperty(CALLING_MINUTES, 'canary', 0.02);
    let answered = 0;
    const report = await window(0, (request) => (answered++ < 3 ? echo(request) : new Promise(() => {})));
    minutes.restore();
    expect(report).toMatchObject({ verdict: 'inconclusive', passed: 3, unscored: 7 });
  });

  it('warns when its settings leave the set uncovered or the window too short', async () => {
    const warnings = [];
    for (const suite of [{ canary: { cases: 1 } }, { canary: { cases: 40 }, concurrency: 1 }]) {
      const { agent, options } = await watched(60, suite);
      agent.respond = () => jsonReply('x');
      await canary({ ...options, onWarning: (message) => warnings.push(message) });
    }
    expect(warnings).toEqual([
      expect.stringContaining('takes 30 hours'),
      expect.stringContaining('Raise concurrency to 3'),
    ]);
  });

  it.each([
    ['2027-01-02T12:59:59Z', '2027-01-02T12:30'],
    ['2027-01-02 12:29', '2027-01-02T12:00'],
    ['2027-01-02T00:10:00+05:45', '2027-01-01T18:00'],
  ])('that holds %s starts at %s', (time, start) => {
    expect(slotAt('canary', parseTime(time)).start.toISOString()).toBe(`${start}:00.000Z`);
  });

  it.each(['01/02/2027', '2027-02-30T00:00Z', 'noon', '5', ''])('is not named by %j', (time) => {
    expect(() => parseTime(time)).toThrow('not an ISO time');
  });
});

describe('slices', () => {
  it('cover the set in any 48 windows in a row, with no repeat inside one', () =>
    fc.assert(
      fc.property(fc.integer({ min: 1, max: 1100 }), fc.nat(2_000_000), (size, first) => {
        const cases = echoCases(size);
        const slices = Array.from({ length: 48 }, (_, n) => sliceOf(cases, DEFAULTS, first + n));
        expect(new Set(slices.flat()).size).toBe(size);
        expect(slices.map((slice) => new Set(slice).size)).toEqual(
          Array(48).fill(Math.min(size, Math.max(10, Math.ceil(size / 48)))),
        );
      }),
      { numRuns: 15 },
    ));

  it('do not depend on the order of the file', () => {
    expect(sliceOf(echoCases(99).toReversed(), DEFAULTS, 7)).toEqual(sliceOf(echoCases(99), DEFAULTS, 7));
  });

  it('fit the window at 60 seconds an answer, on a laptop and across Lambdas', () =>
    fc.assert(
      fc.property(fc.integer({ min: 1, max: 100_000 }), (size) => {
        const concurrency = concurrencyFor(DEFAULTS, Array(size).fill({ input: 'q' }));
        const calls = Math.min(size, Math.max(10, Math.ceil(size / 48)));
        const { lanes, perLane } = fanOutOf(concurrency);
        const batches = Math.min(calls, batchCount(calls, { lanes, perLane }));
        const minutes = Math.ceil(batches / lanes) * Math.ceil(Math.ceil(calls / batches) / perLane);
        expect(Math.max(minutes, Math.ceil(calls / concurrency))).toBeLessThan(CALLING_MINUTES.canary);
      }),
      { numRuns: 60 },
    ));

  it('never share out more calls than the suite allows', () => {
    for (let concurrency = 1; concurrency <= 1000; concurrency++) {
      const { lanes, perLane } = fanOutOf(concurrency);
      expect(lanes * perLane).toBeLessThanOrEqual(concurrency);
      expect(lanes * perLane).toBeGreaterThan(concurrency * 0.85);
    }
  });
});
