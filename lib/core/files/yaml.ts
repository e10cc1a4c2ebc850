import { isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, visit } from 'yaml';
import { InputError, messageOf } from '../errors';
import type { Path } from '../validation/validate';

export interface YamlFile {
  readonly value: unknown;
  /** The line of the deepest part of `path` that the file holds, and how many steps of it were found. */
  locate(path: Path): { readonly line: number; readonly depth: number };
}

/**
 * Parses YAML. Where `isText` says that a key holds text, a bare `410.10` or `007` keeps its spelling
 * and does not become a number.
 */
export function parseYaml(source: string, file: string, isText: (keys: readonly string[]) => boolean): YamlFile {
  const lineCounter = new LineCounter();
  const document = parseDocument(source, { lineCounter, merge: true, prettyErrors: false });
  const lineAt = (offset: number): number => lineCounter.linePos(offset).line;
  const [error] = document.errors;
  if (error) {
    const cause = error.code === 'MULTIPLE_DOCS' ? 'it holds several documents' : error.message;
    const fix = 'Keep to one document, indent with spaces, and quote text that holds : # { or [.';
    throw new InputError(`${file}:${lineAt(error.pos[0])}: not valid YAML: ${cause}. ${fix}`);
  }

  visit(document, {
    Scalar(position, node, ancestors) {
      if (position === 'key' || typeof node.value === 'string') return;
      const keys = ancestors.flatMap((step) => ('key' in step ? [String(step.key)] : []));
      if (!isText(keys)) return;
      if (node.value !== null) node.value = node.source;
      else if (!node.source && /^\S/.test(node.comment ?? '')) {
        throw new InputError(
          `${file}:${lineAt(node.range?.[0] ?? 0)}: YAML takes "#${node.comment}" for a comment. Put quotes around it.`,
        );
      }
    },
  });

  const locate: YamlFile['locate'] = (path) => {
    let node: unknown = document.contents;
    let found = { line: 1, depth: 0 };
    for (const step of path) {
      const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && String(key.value) === step) : undefined;
      node = isSeq(node) ? node.items[Number(step)] : pair?.value;
      const marker = pair?.key ?? node;
      if (!isNode(marker) || !marker.range) break;
      found = { line: lineAt(marker.range[0]), depth: found.depth + 1 };
    }
    return found;
  };

  try {
    return { value: document.toJS({ maxAliasCount: 100_000 }), locate };
  } catch (cause) {
    throw new InputError(`${file}: not valid YAML: ${messageOf(cause)}.`, { cause });
  }
}
