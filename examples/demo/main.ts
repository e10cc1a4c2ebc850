import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { loadConfig } from '../../lib';
import { startSalesAssistant } from '../sales-assistant/server';
import { showCanaryDay } from './canary-day';
import { showFailureClasses } from './failure-classes';

const STORE = '.ninefold/demo';

async function main(): Promise<void> {
  const assistant = await startSalesAssistant();
  process.env.SALES_PORT = String(assistant.port);
  rmSync(STORE, { recursive: true, force: true });
  const config = await loadConfig({ file: join(__dirname, '../../config/ninefold.yaml') });
  showFailureClasses(config);
  await showCanaryDay(assistant, { config, store: STORE });
  assistant.close();
  console.log(`\nEvery result is in ${STORE}. To watch your own agent, see docs/getting-started.md.`);
}

void main();
