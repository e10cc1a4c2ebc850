/** Agents' text stays text: control characters could rewrite the screen, or reverse what a line says. */
export function printable(text: string): string {
  return text.replace(/\r\n?/g, '\n').replace(/(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, '\ufffd');
}

/** On one line, so that it cannot pose as a line of ours, or as a command to a CI runner. */
export function oneLine(text: string): string {
  return printable(text).replace(/\s+/g, ' ').trim();
}
