import { join } from 'node:path';
import { startSalesAssistant } from '../../examples/sales-assistant/server';
import { canary, daily, loadConfig } from '../../lib';
import { atEnd } from './cleanup';
import { Project, ROOT } from './project';

// One story, told on a laptop and by the deployed state machines: a healthy window, three bad ones, and a recovery.

export const EXAMPLE_FUNCTION = 'ninefold-dev-example-agent';
export const SUITES = ['account-resolver', 'performance-agent', 'sales-assistant'];
export const STEPS = [
  { kind: 'canary', time: '2026-01-01T11:30:00Z', faults: [] },
  { kind: 'canary', time: '2026-01-01T12:00:00Z', faults: ['bad-refresh'] },
  { kind: 'canary', time: '2026-01-01T12:30:00Z', faults: ['bad-refresh'] },
  { kind: 'canary', time: '2026-01-01T13:00:00Z', faults: ['bad-refresh'] },
  { kind: 'daily', time: '2026-01-01T13:10:00Z', faults: ['bad-refresh'] },
  { kind: 'canary', time: '2026-01-01T13:30:00Z', faults: [] },
];

/** All of a report but what depends on the clock. */
export function comparable({ started_at, finished_at, scores, latency_ms, ...report }) {
  return JSON.parse(JSON.stringify(report));
}

export async function localReports() {
  const assistant = await startSalesAssistant();
  atEnd(() => assistant.close());
  process.env.SALES_PORT = String(assistant.port);
  const options = {
    config: await loadConfig({ file: join(ROOT, 'config/ninefold.yaml') }),
    store: new Project().store,
  };
  const reports = [];
  for (const { kind, time, faults } of STEPS) {
    assistant.faults = faults;
    reports.push(...(await { canary, daily }[kind]({ ...options, at: new Date(time) })));
  }
  return reports.map(comparable);
}

export async function deployedReports(functions, start) {
  const reports = [];
  for (const { kind, time, faults } of STEPS) {
    functions.configure(EXAMPLE_FUNCTION, { SALES_FAULTS: faults.join() });
    for (const suite of SUITES) reports.push(await start(`${suite}-${kind}`, time));
  }
  return reports.map(comparable);
}
