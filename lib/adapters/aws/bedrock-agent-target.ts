import {
  BedrockAgentRuntimeClient,
  InvokeAgentCommand,
  type ResponseStream,
} from '@aws-sdk/client-bedrock-agent-runtime';
import type { TargetOfType } from '../../core/config/target-schema';
import type { Question, Reply, Send, Target } from '../../core/run/target';
import type { TargetContext } from '../targets/open';
import { refuseLargeReply } from '../targets/response';
import { AgentTraceReader } from './bedrock-agent-trace';
import { rethrowAsFailure } from './failures';
import { RoleClients } from './role-clients';

/** The reply, or undefined if the agent handed a tool call back to its caller. */
async function readCompletion(
  completion: AsyncIterable<ResponseStream> | Iterable<never> = [],
): Promise<Reply | undefined> {
  const trace = new AgentTraceReader();
  const chunks: Uint8Array[] = [];
  let size = 0;
  let version: string | undefined;
  for await (const event of completion) {
    if (event.returnControl) return undefined;
    if (event.chunk?.bytes) chunks.push(event.chunk.bytes);
    if (event.trace?.trace) trace.add(event.trace.trace);
    version ??= event.trace?.agentVersion;
    size +=
      event.chunk?.bytes?.length ?? JSON.stringify(event.trace?.trace?.orchestrationTrace?.observation ?? '').length;
    refuseLargeReply(size);
  }
  return {
    output: Buffer.concat(chunks).toString(),
    ...trace.details(),
    versions: version ? { code: version } : undefined,
  };
}

export function bedrockAgentTarget(config: TargetOfType<'bedrock-agent'>, context: TargetContext): Target {
  const clients = new RoleClients(config.region ?? context.region, (options) => new BedrockAgentRuntimeClient(options));
  return {
    async prepare(question: Question): Promise<Send> {
      const caller = await context.callerOf(question.case);
      const client = await clients.ready(caller.assume_role);
      const sessionAttributes = { ...config.session_attributes, ...caller.session_attributes };
      const command = new InvokeAgentCommand({
        agentId: config.agent_id,
        agentAliasId: config.alias_id,
        sessionId: question.session_id,
        inputText: question.input,
        enableTrace: true,
        sessionState: Object.keys(sessionAttributes).length > 0 ? { sessionAttributes } : undefined,
      });
      return async (abortSignal) => {
        const reply = await client
          .send(command, { abortSignal })
          .then(({ completion }) => readCompletion(completion))
          .catch(rethrowAsFailure);
        if (!reply)
          throw new Error('the agent returned control for a tool that its caller runs, which Ninefold cannot run');
        return reply;
      };
    },
    close: () => clients.close(),
  };
}
