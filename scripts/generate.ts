import { writeFileSync } from 'node:fs';
import { goldenSets } from '../examples/sales-assistant/golden';
import { configJsonSchema } from '../lib/core/config/json-schema';
import { jsonLines } from '../lib/core/store/records';

// These files are committed, and tests fail when they are stale.
writeFileSync('ninefold.schema.json', `${JSON.stringify(configJsonSchema(), null, 2)}\n`);
for (const [suite, cases] of Object.entries(goldenSets()))
  writeFileSync(`config/golden/${suite}.jsonl`, jsonLines(cases));
