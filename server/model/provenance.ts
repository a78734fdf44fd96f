import { isMap, isNode, isScalar, isSeq, type Node, parseDocument } from 'yaml';
import { perObject } from '../../common/collections.ts';
import type { Location } from '../../common/errors.ts';
import type { FieldPath, Origin } from '../../common/field.ts';
import type { KubeObject } from '../../common/object.ts';
import type { SourceDocument } from '../../common/yaml/documents.ts';
import { narrowed } from '../../common/yaml/list-items.ts';
import { strictYaml } from '../../common/yaml/read.ts';

export type Provenance =
  /**
   * `path` leads to the object within the document: empty, or `items[3]` in a List. With `isRestored`, the document
   * is one that the folder used to hold, and writing the object puts it back.
   */
  | { readonly type: 'text'; readonly document: SourceDocument; readonly path: FieldPath; readonly isRestored?: true }
  /** Compiled or predicted by us. `originOf` maps a field of the result to the field that caused it, in `from` or in any other input. */
  | { readonly type: 'generated'; readonly from: KubeObject; readonly originOf?: (path: FieldPath) => Origin };

// Kept beside the objects, so that they stay plain JSON that can be compared, copied and sent as it is.
const provenances = new WeakMap<KubeObject, Provenance>();

export function withProvenance(object: KubeObject, provenance: Provenance | undefined): KubeObject {
  if (provenance) provenances.set(object, provenance);
  return object;
}

export function provenanceOf(object: KubeObject): Provenance | undefined {
  return provenances.get(object);
}

/** Whether we compiled or predicted it, as against read it. */
export function isGenerated(object: KubeObject): boolean {
  return provenanceOf(object)?.type === 'generated';
}

/** The file that an object was read from. */
export function fileOf(object: KubeObject): string | undefined {
  const provenance = provenanceOf(object);
  return provenance?.type === 'text' ? provenance.document.file : undefined;
}

/** Follows generated objects back to the one that a person wrote. */
export function authoredOrigin(origin: Origin): Origin {
  const provenance = provenanceOf(origin.object);
  if (provenance?.type !== 'generated') return origin;
  return authoredOrigin(provenance.originOf?.(origin.path) ?? { object: provenance.from, path: [] });
}

// Parsed again on demand: few documents are ever asked for a line, and this parser is several times slower.
const syntaxTreeOf = perObject((document: SourceDocument) => {
  // Unlike kubectl, it takes no lone CR for a line's end.
  const text = strictYaml(document.text).replace(/\r(?!\n)/g, '\n');
  return { text, contents: parseDocument(text, { uniqueKeys: false }).contents };
});

/** The line of a field, or of its nearest parent that is written down. */
export function locate(origin: Origin): Location | undefined {
  const { object, path } = authoredOrigin(origin);
  const provenance = provenanceOf(object);
  return provenance?.type === 'text' ? locateIn(provenance.document, [...provenance.path, ...path]) : undefined;
}

export function locateIn(whole: SourceDocument, fullPath: FieldPath): Location {
  const { document, path } = narrowed({ document: whole, path: fullPath });
  const { text, contents } = syntaxTreeOf(document);
  let node: unknown = contents;
  let offset = startOf(node) ?? 0;
  for (const step of path) {
    const pair = isMap(node) ? node.items.findLast(({ key }) => isScalar(key) && key.source === `${step}`) : undefined;
    node = isSeq(node) && typeof step === 'number' ? node.items[step] : pair?.value;
    offset = startOf(pair?.key) ?? startOf(node) ?? offset;
  }
  const lines = text.slice(0, offset).split(/\r\n?|\n/);
  const [index, before] = [lines.length - 1, lines.at(-1) ?? ''];
  const written = text === document.text ? before : (document.text.split(/\r\n?|\n/)[index] ?? '');
  const column = before.length - indentOf(before) + indentOf(written) + 1;
  return { file: document.file, line: document.line + index, column };
}

function indentOf(line: string): number {
  return line.search(/[^ \t]|$/);
}

function startOf(node: unknown): number | undefined {
  return isNode(node) ? (node as Node).range?.[0] : undefined;
}
