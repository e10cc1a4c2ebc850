import { createServer } from 'node:http2';
import { EventStreamCodec } from '@smithy/core/event-streams';
import { ACCOUNT, ServiceError, startAws } from './aws';

const codec = new EventStreamCodec(
  (bytes) => Buffer.from(bytes).toString(),
  (text) => Buffer.from(text),
);

function frame(event) {
  const [[name, payload]] = Object.entries(event);
  const kind = name.endsWith('Exception') ? 'exception' : 'event';
  const headers = { ':message-type': kind, [`:${kind}-type`]: name, ':content-type': 'application/json' };
  const typed = Object.entries(headers).map(([key, value]) => [key, { type: 'string', value }]);
  return codec.encode({ headers: Object.fromEntries(typed), body: Buffer.from(JSON.stringify(payload)) });
}

export const chunk = (text) => ({ chunk: { bytes: Buffer.from(text).toString('base64') } });
export const step = (orchestrationTrace) => ({ trace: { agentVersion: '7', trace: { orchestrationTrace } } });

/** InvokeAgent, over HTTP/2 and AWS's binary event stream. `eventsFor(body)` gives the events. */
export function startBedrockAgent(eventsFor) {
  const handle = ({ url, region, json, needs }) => {
    const [, , agent, , alias, , session] = url.pathname.split('/');
    needs('bedrock:InvokeAgent', `arn:aws:bedrock:${region}:${ACCOUNT}:agent-alias/${agent}/${alias}`);
    if (!/^[0-9a-zA-Z._:-]{2,100}$/.test(session)) throw new ServiceError('ValidationException', 'sessionId');
    const events = eventsFor(json).filter((event) => json.enableTrace || !event.trace);
    return {
      headers: { 'content-type': 'application/vnd.amazon.eventstream' },
      body: Buffer.concat(events.map(frame)),
    };
  };
  return startAws(
    { bedrock: { handle } },
    { create: createServer, variable: 'AWS_ENDPOINT_URL_BEDROCK_AGENT_RUNTIME' },
  );
}
