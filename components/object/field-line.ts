import { isMap, isNode, isScalar, isSeq } from 'yaml';
import { parseYamlDocument } from '@/client/yaml';

/** The steps of a path as the API prints it: `spec.rules[0]`, `metadata.labels["a.b/c"]`. */
export function parseFieldPath(path: string): (string | number)[] {
  return [...path.matchAll(/\[(\d+|"(?:[^"\\]|\\["\\/bfnrt]|\\u[\da-f]{4})*")\]|[\w-]+/g)].map(([step, quoted]) =>
    quoted ? JSON.parse(quoted) : step,
  );
}

/** The line of a field in YAML text, or that of its nearest parent that is written down. */
export function lineOfField(text: string, path: string): number {
  let node: unknown = parseYamlDocument(text).contents;
  let offset = 0;
  for (const step of parseFieldPath(path)) {
    const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && `${key.value}` === `${step}`) : undefined;
    node = isSeq(node) && typeof step === 'number' ? node.items[step] : pair?.value;
    const start = pair?.key ?? node;
    offset = (isNode(start) ? start.range?.[0] : undefined) ?? offset;
  }
  return text.slice(0, offset).split('\n').length;
}
