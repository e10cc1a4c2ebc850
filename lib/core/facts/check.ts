import { bindAnswer } from './bind/bind';
import type { Binding } from './bind/binding';
import { classify } from './classify';
import type { FigureCounts } from './counts';
import type { Evidence } from './evidence/fact';
import { type Conversation, readEvidence } from './evidence/read';
import { Glossary } from './glossary';
import type { FactsOptions, FailureClass } from './options';
import type { Span } from './text/times';

export interface FactFinding extends Span {
  readonly class: FailureClass;
  readonly message: string;
}

export interface GroundedFigure extends Span {
  /** Where the figure stands in the evidence, or how it was worked out. */
  readonly source: string;
}

export interface FactsReport {
  readonly findings: readonly FactFinding[];
  readonly grounded: readonly GroundedFigure[];
  readonly figures: FigureCounts;
}

const LONGEST_MARK = 40;
const EARLIER_ANSWERS_READ = 4;

export function markOf({ start, end }: Span): Span {
  return { start, end: Math.min(end, start + LONGEST_MARK) };
}

/** A turn's question, then the ones before it. */
export function questionsUpTo(turns: readonly { readonly input: string }[], index: number): string[] {
  return turns
    .slice(0, index + 1)
    .map(({ input }) => input)
    .reverse();
}

function once<T>(compute: () => T): () => T {
  let value: T | undefined;
  return () => {
    value ??= compute();
    return value;
  };
}

/** Checks the last answer. A figure that it repeats from an earlier one counts only if it was sound there. */
function bindConversation(conversation: Conversation, glossary: Glossary): Binding[] {
  const evidence: () => Evidence = once(() => readEvidence(conversation));
  const turns = [...(conversation.history ?? []), conversation];
  const bindTurn = (index: number, earlier?: () => Binding[]): Binding[] => {
    const questions = questionsUpTo(turns, index);
    return bindAnswer({ text: turns[index]?.output ?? '', questions, earlier }, evidence, glossary);
  };
  const earlier = once(() => {
    const known: Binding[] = [];
    for (const index of [...turns.keys()].slice(-1 - EARLIER_ANSWERS_READ, -1))
      known.push(...bindTurn(index, () => known));
    return known;
  });
  return bindTurn(turns.length - 1, earlier);
}

export function checkWithGlossary(conversation: Conversation, options: FactsOptions, glossary: Glossary): FactsReport {
  const findings: FactFinding[] = [];
  const grounded: GroundedFigure[] = [];
  let ofRightEntity = 0;
  const asked = [...(conversation.history ?? []).slice(-2), conversation].map(({ input }) => input).join('\n');
  for (const binding of bindConversation(conversation, glossary)) {
    const { start, end } = markOf(binding.claim);
    const fault = classify(binding, options.calculations ?? 'disclosed', asked);
    if (fault)
      findings.push({
        class: fault.class,
        start,
        end,
        message: `says ${conversation.output.slice(start, end)}; ${fault.explanation}`,
      });
    else if (binding.kind === 'derived') grounded.push({ start, end, source: binding.working });
    else if (binding.kind === 'grounded') {
      grounded.push({ start, end, source: binding.match.fact.source });
      if (binding.match.fact.origin !== 'prose' && binding.match.fact.labels.some(({ role }) => role === 'entity'))
        ofRightEntity++;
    }
  }
  const ofWrongEntity = findings.filter((finding) => finding.class === 'wrong_entity').length;
  const figures = {
    checked: grounded.length + findings.length,
    grounded: grounded.length,
    of_entity: ofRightEntity + ofWrongEntity,
    of_right_entity: ofRightEntity,
  };
  return { findings, grounded, figures };
}

export function checkFacts(
  conversation: Conversation & Required<Pick<Conversation, 'tool_calls'>>,
  options: FactsOptions = {},
): FactsReport {
  return checkWithGlossary({ ...conversation, input: conversation.input ?? '' }, options, new Glossary(options));
}
