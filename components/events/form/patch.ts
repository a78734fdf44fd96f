import { type Document, isCollection, isNode } from 'yaml';
import { PRINT_OPTIONS, parseYamlDocument } from '../../../client/yaml';

export type Json = Readonly<Record<string, unknown>>;
type Path = readonly (string | number)[];

export function isJsonObject(value: unknown): value is Json {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function objectOr(value: unknown): Json {
  return isJsonObject(value) ? value : {};
}

/** Undefined while the text is not a YAML map. */
export function readManifest(text: string): Json | undefined {
  const document = parseYamlDocument(text);
  try {
    const value: unknown = document.errors.length === 0 ? document.toJS() : undefined;
    return isJsonObject(value) ? value : undefined;
  } catch {
    // An alias with no anchor is only noticed here.
    return undefined;
  }
}

/** The text with only what differs rewritten, so that comments, order and fields unknown to the form survive. */
export function patchManifest(text: string, edited: Json): string {
  const document = parseYamlDocument(text);
  const before: unknown = document.toJS();
  const after = withoutLeftovers(edited, before);
  if (isSame(before, after)) return text;
  patch(document, [], before, after);
  return document.toString(PRINT_OPTIONS);
}

/**
 * Drops the maps and lists that a form leaves empty. That matters: `namespaceSelector: {}` means every namespace. One
 * that was written empty stays, as does an empty row of a list, which is about to be filled in.
 */
function withoutLeftovers(value: unknown, before: unknown): unknown {
  if (Array.isArray(value)) {
    const earlier = (index: number): unknown => (Array.isArray(before) ? before[index] : undefined);
    return value.map((item, index) => withoutLeftovers(item, earlier(index)) ?? '');
  }
  if (!isJsonObject(value)) return value;
  const entries = Object.entries(value).map(
    ([key, member]) => [key, withoutLeftovers(member, objectOr(before)[key])] as const,
  );
  const isKept = (key: string, member: unknown): boolean =>
    member !== undefined && (!isEmpty(member) || isEmpty(objectOr(before)[key]));
  return Object.fromEntries(entries.filter(([key, member]) => isKept(key, member)));
}

function patch(document: Document, path: Path, before: unknown, after: unknown): void {
  if (isSame(before, after)) return;
  if (after === undefined) {
    document.deleteIn(path);
  } else if (isCollection(document.getIn(path, true)) && haveSameShape(before, after)) {
    const [old, edited] = [before as Json, after as Json];
    for (const key of Object.keys({ ...old, ...edited })) {
      patch(document, [...path, Array.isArray(after) ? Number(key) : key], old[key], edited[key]);
    }
  } else {
    const [node, replaced] = [document.createNode(after), document.getIn(path, true)];
    if (isNode(replaced))
      Object.assign(node, {
        comment: replaced.comment,
        commentBefore: replaced.commentBefore,
        anchor: replaced.anchor,
      });
    document.setIn(path, node);
  }
}

function haveSameShape(before: unknown, after: unknown): boolean {
  if (isEmpty(before)) return false;
  return Array.isArray(before) && Array.isArray(after)
    ? before.length <= after.length
    : isJsonObject(before) && isJsonObject(after);
}

function isEmpty(value: unknown): boolean {
  return typeof value === 'object' && value !== null && Object.keys(value).length === 0;
}

export function isSame(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}
