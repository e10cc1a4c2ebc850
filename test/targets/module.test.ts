import { echoCases, Project } from '../support/project';

function ask(source, target = {}, suite = {}) {
  return Project.withSuite({ type: 'module', module: 'agent.ts', ...target }, echoCases(1), suite)
    .write('agent.ts', source)
    .run();
}

describe('a module target', () => {
  it('gets its options and identity, and never the expected answer', async () => {
    const identities = { default: { session_attributes: { territory: 'east' } } };
    const { result } = await ask(
      'export default (_: string, context: object) => JSON.stringify(context);',
      { options: { a: 1 } },
      { identities },
    );
    expect(JSON.parse(result.output)).toMatchObject({
      options: { a: 1 },
      session_attributes: { territory: 'east' },
      history: [],
    });
    expect(result.output).not.toContain('say 0');
  });

  it.each([
    ['async (input: string) => ({ output: input, tool_calls: [] })', 'pass'],
    ['() => { throw new Error("boom"); }', 'agent_error'],
    ['() => new Promise(() => {})', 'agent_error'],
    ['() => { throw Object.assign(new Error("busy"), { status: 429 }); }', 'unscored'],
  ])('%s is a %s', async (agent, status) => {
    expect((await ask(`export default ${agent};`, { timeout_seconds: 0.3, retries: 0 })).result.status).toBe(status);
  });

  it('is refused if it exports no function', () => expect(ask('export default 1;')).rejects.toThrow('not an agent'));
});
