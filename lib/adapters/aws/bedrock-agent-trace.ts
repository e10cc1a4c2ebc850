import type { InvocationInput, Observation, Parameter, Trace } from '@aws-sdk/client-bedrock-agent-runtime';
import { AgentError, type Reply } from '../../core/run/target';
import { readUsage, totalUsage } from '../../core/transcript/parts';
import type { ToolCall, Usage } from '../../core/transcript/transcript';
import { type JsonObject, parseJson } from '../../core/values';

/** Values arrive as text, beside their declared type. */
function argumentsOf(parameters: readonly Parameter[]): JsonObject {
  const typed = ({ type = 'string', value = '' }: Parameter): unknown =>
    type === 'string' ? value : (parseJson(value) ?? value);
  return Object.fromEntries(parameters.map((parameter) => [parameter.name, typed(parameter)]));
}

function callOf(input: InvocationInput): ToolCall | undefined {
  const { actionGroupInvocationInput: action, knowledgeBaseLookupInput: lookup } = input;
  const { agentCollaboratorInvocationInput: collaborator, codeInterpreterInvocationInput: interpreter } = input;
  if (action) {
    const inBody = Object.values(action.requestBody?.content ?? {}).flat();
    const name = action.function ?? `${action.verb?.toUpperCase()} ${action.apiPath}`;
    return { name, input: argumentsOf([...(action.parameters ?? []), ...inBody]) };
  }
  if (lookup)
    return { name: 'knowledge_base', input: { knowledge_base_id: lookup.knowledgeBaseId, text: lookup.text } };
  if (collaborator)
    return { name: collaborator.agentCollaboratorName ?? 'collaborator', input: { text: collaborator.input?.text } };
  return interpreter && { name: 'code_interpreter', input: { code: interpreter.code } };
}

function outputOf(observation: Observation): unknown {
  const { codeInterpreterInvocationOutput: interpreter } = observation;
  return (
    observation.actionGroupInvocationOutput?.text ??
    observation.knowledgeBaseLookupOutput?.retrievedReferences?.map(({ content, location }) => ({
      text: content?.text,
      location,
    })) ??
    observation.agentCollaboratorInvocationOutput?.output?.text ??
    interpreter?.executionOutput ??
    interpreter?.executionError
  );
}

/** Reads the trace of a Bedrock Agent into tool calls and token counts. */
export class AgentTraceReader {
  private readonly calls: { traceId?: string; call: ToolCall }[] = [];
  private readonly usages: (Usage | undefined)[] = [];
  private sawTrace = false;

  add(trace: Trace): void {
    if (trace.failureTrace) throw new AgentError(`the agent failed: ${trace.failureTrace.failureReason}`);
    this.sawTrace = true;
    const step = trace.orchestrationTrace ?? trace.routingClassifierTrace;
    const modelOutput = (step ?? trace.preProcessingTrace ?? trace.postProcessingTrace)?.modelInvocationOutput;
    if (modelOutput) this.usages.push(readUsage(modelOutput.metadata?.usage));

    const call = step?.invocationInput && callOf(step.invocationInput);
    if (call) this.calls.push({ traceId: step?.invocationInput?.traceId, call });
    const output = step?.observation && outputOf(step.observation);
    // Calls that run in parallel share a trace id, and are answered in order.
    const open = this.calls.find((entry) => entry.traceId === step?.observation?.traceId && !('output' in entry.call));
    if (open && output !== undefined) open.call = { ...open.call, output };
  }

  details(): Pick<Reply, 'tool_calls' | 'usage'> {
    return {
      tool_calls: this.sawTrace ? this.calls.map(({ call }) => call) : undefined,
      usage: totalUsage(this.usages),
    };
  }
}
