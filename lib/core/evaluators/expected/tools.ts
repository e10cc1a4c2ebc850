import type { ExpectedTool } from '../../golden/case';
import type { ToolCall } from '../../transcript/transcript';
import { clip, isObject } from '../../values';

/** Compares JSON values whatever their key order. With `partial`, objects in `actual` may have more keys. */
export function sameJson(wanted: unknown, actual: unknown, partial: boolean = false): boolean {
  if (Array.isArray(wanted)) {
    if (!Array.isArray(actual) || actual.length !== wanted.length) return false;
    return wanted.every((item, index) => sameJson(item, actual[index], partial));
  }
  if (!isObject(wanted)) return wanted === actual;
  if (!isObject(actual) || (!partial && Object.keys(actual).length !== Object.keys(wanted).length)) return false;
  return Object.entries(wanted).every(([key, item]) => sameJson(item, actual[key], partial));
}

function satisfies(call: ToolCall, tool: ExpectedTool): boolean {
  return call.name === tool.name && (tool.input === undefined || sameJson(tool.input, call.input ?? {}, true));
}

/** The expected tools that are left over when each is given a call of its own, in any order. */
function unmatched(tools: readonly ExpectedTool[], calls: readonly ToolCall[]): ExpectedTool[] {
  const takenBy = new Map<number, ExpectedTool>();
  // A loose expectation may hold the only call that a strict one fits, so it is asked to move.
  const place = (tool: ExpectedTool, tried: Set<number>): boolean =>
    calls.some((call, index) => {
      if (tried.has(index) || !satisfies(call, tool)) return false;
      const holder = takenBy.get(index);
      if (holder && !place(holder, tried.add(index))) return false;
      takenBy.set(index, tool);
      return true;
    });
  return tools.filter((tool) => !place(tool, new Set()));
}

function describe({ name, input }: ExpectedTool): string {
  return input === undefined ? name : `${name}(${clip(JSON.stringify(input), 200)})`;
}

export function toolMismatches(tools: readonly ExpectedTool[], calls: readonly ToolCall[]): string[] {
  const names = [...new Set(calls.map((call) => call.name))].join(', ');
  if (tools.length === 0) return calls.length > 0 ? [`expected no tool call; it called ${names}`] : [];
  return unmatched(tools, calls).map((tool) => {
    const sameName = calls.filter((call) => call.name === tool.name).slice(0, 3);
    return `expected a call to ${describe(tool)}; it called ${sameName.map(describe).join(', ') || names || 'no tool'}`;
  });
}
