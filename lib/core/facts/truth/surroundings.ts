import { type Line, outlineOf } from '../claims/outline';
import { placeFigures, respectiveName, sentencesOf, within } from '../text/clauses';
import type { Span } from '../text/times';

const EARLIER_SENTENCES = 3;

/** The text that says whose a value is, from the nearest out. */
export class Surroundings {
  private readonly lines: Line[];
  private readonly sentences: Span[];

  constructor(private readonly answer: string) {
    this.lines = outlineOf(answer, (line) => /\d/.test(this.textOf(line)));
    this.sentences = sentencesOf(answer);
  }

  textOf({ start, end }: Span): string {
    return this.answer.slice(start, end);
  }

  /** `peers` are the answer's values of the same kind, in order, among which a sentence is shared out. */
  around(value: Span, peers: readonly Span[]): string[] {
    const { cells, header, leadIns = [] } = this.lines.findLast(({ start }) => start <= value.start) ?? {};
    const position = this.sentences.findLastIndex(({ start }) => start <= value.start);
    const sentence = this.sentences[position] ?? value;
    const earlier = this.sentences.slice(Math.max(position - EARLIER_SENTENCES, 0), position).reverse();
    if (cells && header) {
      const column = header[cells.findLastIndex(({ start }) => start <= value.start)] ?? value;
      return [[...cells, column], ...leadIns.map((span) => [span])].map((spans) =>
        spans.map((span) => this.textOf(span)).join(' | '),
      );
    }
    const neighbours = within(peers, sentence);
    const listed =
      /respectively/.test(this.textOf(sentence)) &&
      (respectiveName(this.answer, value, neighbours, sentence) ?? sentence);
    const own =
      listed || (placeFigures(this.answer, neighbours, [sentence])[neighbours.indexOf(value)]?.clause ?? value);
    const [before, after] = [
      { start: sentence.start, end: value.start },
      { start: value.end, end: sentence.end },
    ];
    return [own, before, ...leadIns, after, ...earlier].map((span) => this.textOf(span));
  }
}
