/** A regular expression that is written over several lines. Each line break, and the indent after it, is left out. */
export function pattern(flags: string = ''): (parts: TemplateStringsArray) => RegExp {
  return (parts) => new RegExp(String.raw(parts).replace(/\n */g, ''), flags);
}
