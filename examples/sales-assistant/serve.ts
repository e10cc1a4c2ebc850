import { parseFaults } from './faults';
import { startSalesAssistant } from './server';

async function serve(): Promise<void> {
  const { port, faults } = await startSalesAssistant(
    Number(process.env.SALES_PORT ?? 8080),
    parseFaults(process.env.SALES_FAULTS),
  );
  console.log(
    `The rule-based sales assistant is at http://127.0.0.1:${port}/invocations. Faults: ${faults.join(', ') || 'none'}.`,
  );
}

serve().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
