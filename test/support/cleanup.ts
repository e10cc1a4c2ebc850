const steps = [];

/** Runs the step once the file's tests have ended. */
export function atEnd(step) {
  steps.push(step);
}

afterAll(async () => {
  for (const step of steps.splice(0).reverse()) await step();
});
