import { type Document, isCollection, isMap, isScalar, isSeq, visit } from 'yaml';
import { PRINT_OPTIONS, parseYamlDocument } from '@/client/yaml';

/**
 * Makes `text`, which reads as `before`, read as `after`. Parts that `after` shares with `before` keep their comments
 * and style, even when they move within a list.
 */
export function patchText(text: string, before: unknown, after: unknown): string {
  const document: Document = parseYamlDocument(text);
  // Editing an anchored value would change its aliases too, so such a text is written out afresh.
  const hasAliases = hasAlias(document);
  document.contents = patched(
    document,
    hasAliases ? undefined : document.contents,
    before,
    after,
  ) as Document['contents'];
  return document.toString(PRINT_OPTIONS);
}

function patched(document: Document, node: unknown, before: unknown, after: unknown): unknown {
  if (node && before === after) return node;
  if (isCollection(node) && node.items.length > 0) {
    if (isSeq(node) && Array.isArray(before) && Array.isArray(after)) {
      const items = node.items;
      node.items = after.map((item, index) => {
        const unchanged = typeof item === 'object' ? before.indexOf(item) : -1;
        if (unchanged >= 0 && after.indexOf(item) === index) return items[unchanged];
        const isTaken = typeof before[index] === 'object' && after.includes(before[index]);
        return patched(document, isTaken ? undefined : items[index], before[index], item);
      });
      return node;
    }
    if (isMap(node) && isRecord(before) && isRecord(after)) {
      const pairs = new Map(node.items.map((pair) => [`${pair.key}`, pair]));
      node.items = Object.entries(after)
        .filter(([, value]) => value !== undefined)
        .map(([key, value]) => {
          const pair = pairs.get(key) ?? document.createPair(key, null);
          pair.value = patched(document, pairs.get(key)?.value, before[key], value);
          return pair;
        });
      return node;
    }
  }
  const created = document.createNode(after);
  if (isScalar(node) && isScalar(created)) created.comment = node.comment;
  return created;
}

function hasAlias(document: Document): boolean {
  let found = false;
  visit(document, {
    Alias: () => {
      found = true;
    },
  });
  return found;
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
