// One Lambda execution environment: it loads a built bundle, and answers each message with the handler's outcome.
process.on('message', async ({ event, endsAt }) => {
  try {
    const { handler } = require(`${process.env.LAMBDA_TASK_ROOT}/index.js`);
    process.send({ result: await handler(event, { getRemainingTimeInMillis: () => endsAt - Date.now() }) });
  } catch (error) {
    process.send({ error: { name: error.name, message: error.message } });
  }
});
process.on('disconnect', () => process.exit());
