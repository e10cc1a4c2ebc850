import { suggestion } from '../validation/suggest';
import { asText, type JsonObject, mapStrings, valueAt } from '../values';

const PLACEHOLDER = /\{\{\s*([\w.[\]-]+)\s*\}\}/g;
const NAMES = ['input', 'messages', 'session_id', 'case_id', 'role', 'metadata', 'session_attributes'] as const;

export type PlaceholderValues = Record<(typeof NAMES)[number], unknown> & JsonObject;

export function placeholdersIn(template: unknown): string[] {
  const found: string[] = [];
  mapStrings(template, (text) => found.push(...[...text.matchAll(PLACEHOLDER)].map((match) => match[1] ?? '')));
  return found;
}

export function unknownPlaceholder(template: unknown): string | undefined {
  const known: readonly string[] = NAMES;
  const unknown = placeholdersIn(template).find((path) => !known.includes(path.split(/[.[]/)[0] ?? ''));
  return unknown && `has the unknown placeholder {{${unknown}}}. ${suggestion(unknown, known)}`;
}

export function fillText(
  template: string,
  values: PlaceholderValues,
  encode: (text: string) => string = String,
): string {
  return template.replace(PLACEHOLDER, (_, path: string) => encode(asText(valueAt(values, path) ?? '')));
}

/** Fills a JSON template. A placeholder that stands alone keeps its value's type, so `{{messages}}` is a list. */
export function fillTemplate(template: unknown, values: PlaceholderValues): unknown {
  return mapStrings(template, (text) => {
    const [first] = text.matchAll(PLACEHOLDER);
    return first?.[0] === text ? valueAt(values, first[1] ?? '') : fillText(text, values);
  });
}
