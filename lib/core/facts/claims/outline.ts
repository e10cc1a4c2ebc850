import { isTableRule } from '../evidence/text';
import type { Span } from '../text/times';

export interface Line extends Span {
  /** What introduces the line, nearest first: parent bullets, lines that end in a colon, and headings. */
  readonly leadIns: readonly Span[];
  /** For a table's row: its cells, and the header's. */
  readonly cells?: readonly Span[];
  readonly header?: readonly Span[];
}

const MOST_LEAD_INS = 6;

function cellsOf(text: string, start: number): Span[] {
  const cells = [...text.matchAll(/(?:\\\||[^|])*(?:\||$)/g)].map((match) => ({
    start: start + match.index,
    end: start + match.index + match[0].replace(/\|$/, '').length,
  }));
  return text.trimStart().startsWith('|') ? cells.slice(1) : cells;
}

/** How far out a line stands. A line introduces those after it that stand further in. */
function depthOf(text: string, hasFigure: boolean): number {
  const heading = /^\s*(#{1,6})\s/.exec(text)?.[1];
  if (heading) return heading.length;
  const [, indent = '', bullet] = /^(\s*)(?:([-*•+]|\d+[.)])\s)?/.exec(text) ?? [];
  if (!bullet && /^\s*\*\*[^*]+\*\*:?\s*$/.test(text) && !hasFigure) return 7;
  if (!bullet && /[:：][*_\s]*$/.test(text)) return 8 + indent.length * 4;
  const isTitle = !bullet && !hasFigure && text.length < 60 && !/[.!?]\s*$/.test(text);
  return (bullet ? (/\d/.test(bullet) ? 10.5 : 11) : isTitle ? 9 : 10) + indent.length * 4;
}

/** The lines of a Markdown answer, each with what it stands under. */
export function outlineOf(answer: string, hasFigure: (line: Span) => boolean): Line[] {
  const lines: Line[] = [];
  let open: { span: Span; depth: number }[] = [];
  let header: Span[] | undefined;
  let start = 0;
  let isAfterBlock = false;
  for (const text of answer.split('\n')) {
    const span = { start, end: start + text.length };
    start = span.end + 1;
    const isRow = /\|.*\||\S \| \S/.test(text);
    if (!isRow && !isTableRule(text)) header = undefined;
    if (!text.trim()) isAfterBlock = (open.at(-1)?.depth ?? 0) >= 10;
    if (!text.trim() || isTableRule(text)) continue;

    const depth = isRow ? 1000 : depthOf(text, hasFigure(span));
    // A new paragraph is still under its heading, and no longer under the line that introduced a list.
    const reach = isAfterBlock && depth === 10 ? 8 : depth;
    open = open.filter((parent) => parent.depth < reach);
    const cells = isRow ? cellsOf(text, span.start) : undefined;
    lines.push({
      ...span,
      leadIns: open
        .slice(-MOST_LEAD_INS)
        .map((parent) => parent.span)
        .reverse(),
      cells,
      header,
    });
    header ??= cells;
    if (depth !== 10 || !hasFigure(span)) open.push({ span, depth });
    isAfterBlock = false;
  }
  return lines;
}
