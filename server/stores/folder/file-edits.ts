import { UserError } from '../../../common/errors.ts';
import { type FieldPath, valueAt, withValueAt } from '../../../common/field.ts';
import { sameJson } from '../../../common/json.ts';
import { describeObject, type KubeObject, LAST_APPLIED_ANNOTATION } from '../../../common/object.ts';
import type { SourceDocument } from '../../../common/yaml/documents.ts';
import { narrowed, type Place } from '../../../common/yaml/list-items.ts';
import { patchYaml } from '../../../common/yaml/patch.ts';
import { parseYaml } from '../../../common/yaml/read.ts';
import { styleOf } from '../../../common/yaml/style.ts';
import { hasStandInName } from '../../model/kube/generate-name.ts';
import { isSopsEncrypted } from '../../model/manifests/not-objects.ts';
import { provenanceOf, withProvenance } from '../../model/provenance.ts';
import { withEditUndone } from './restoring.ts';

type Span = Pick<SourceDocument, 'offset' | 'text'>;

const MAX_EDITED_LENGTH = 8 * 2 ** 20;

const SERVER_KEPT: readonly FieldPath[] = [
  ['status'],
  ...['uid', 'resourceVersion', 'generation', 'creationTimestamp', 'managedFields', 'selfLink'].map((key) => [
    'metadata',
    key,
  ]),
  ['metadata', 'annotations', LAST_APPLIED_ANNOTATION],
];

/** A dump holds fields that the API server maintains. An edit that lacks them does not mean to remove them. */
export function withServerFields(object: KubeObject, stored: KubeObject): KubeObject {
  const missing = SERVER_KEPT.filter((path) => valueAt(object, path) === undefined);
  const kept = missing.reduce((result, path) => withValueAt(result, path, valueAt(stored, path)), object);
  return withProvenance(kept, provenanceOf(object));
}

/** The file's text with `stored`, which was read from it, turned into `object`. */
export function textWithUpdate(text: string, stored: KubeObject, object: KubeObject): string {
  if (isSopsEncrypted(stored)) {
    throw new UserError('REJECTED', `${describeObject(stored)} is encrypted, and an edit would break it. Use sops.`);
  }
  const { document, path, value } = placeOf(stored, narrowed);
  const written = valueAt(value, path);
  // Reading fills in or drops some fields (a namespace, the kind of a PodList's items). Unchanged ones stay as written.
  const metadataKeys = Object.keys({ ...(valueAt(written, ['metadata']) as object), name: true, namespace: true });
  const spelling = [['apiVersion'], ['kind'], ...metadataKeys.map((key) => ['metadata', key])]
    .filter((field) => sameJson(valueAt(object, field), valueAt(stored, field)))
    .reduce((result, field) => withValueAt(result, field, valueAt(written, field)), object);
  const original = path.length === 0 ? restoredDocumentOf(object) : undefined;
  const wanted = withValueAt(value, path, spelling);
  const patched = original ? withEditUndone(document.text, original.text, wanted) : patchYaml(document.text, wanted);
  return replaceDocument(text, document, patched);
}

/** The file's text without `stored`; empty if nothing else is left. */
export function textWithout(text: string, stored: KubeObject): string {
  const { document, path, value } = placeOf(stored);
  if (path.length > 0) {
    return replaceDocument(text, document, patchYaml(document.text, withValueAt(value, path, undefined)));
  }
  const rest = replaceDocument(text, document, '');
  if (/^(\s|---|\.\.\.)*$/.test(rest)) return '';
  const header = document.offset === 0 ? headerOf(text) : '';
  if (header) return header + rest;
  return document.offset === 0 && !text.startsWith('---') ? rest.replace(/^---[ \t]*\r?\n/, '') : rest;
}

/** The document that an undo wants back, if that is what this object is. */
export function restoredDocumentOf(object: KubeObject): SourceDocument | undefined {
  const provenance = provenanceOf(object);
  return provenance?.type === 'text' && provenance.isRestored ? provenance.document : undefined;
}

/** The file's text with a deleted document back at `offset`. */
export function textWithRestored(
  text: string,
  offset: number,
  document: SourceDocument,
  object: KubeObject,
  namespace: string,
): string {
  const leavesNamespaceOut = valueAt(parseYaml(document), ['value', 'metadata', 'namespace']) === undefined;
  const isImplied = leavesNamespaceOut && object.metadata.namespace === namespace;
  const unwritten = [...(isImplied ? ['namespace'] : []), ...(hasStandInName(object) ? ['name'] : [])];
  const spelling = unwritten.reduce((result, key) => withValueAt(result, ['metadata', key], undefined), object);
  const own = patchYaml(document.text, spelling);
  const keptHeader = offset === 0 && text.startsWith(headerOf(own)) ? headerOf(own) : '';
  return withDocumentAt(text, { offset, text: keptHeader }, own);
}

function placeOf(stored: KubeObject, narrow = (place: Place): Place => place): Place & { value: unknown } {
  const provenance = provenanceOf(stored);
  if (provenance?.type !== 'text') throw new Error('A stored object has no text.');
  const { document, path } = narrow(provenance);
  if (document.text.length > MAX_EDITED_LENGTH) {
    const limit = `${MAX_EDITED_LENGTH / 2 ** 20} MiB`;
    throw new UserError(
      'TOO_LARGE',
      `This would rewrite a document of over ${limit} in ${document.file}. Split it first.`,
    );
  }
  return { document, path, value: valueAt(parseYaml(document), ['value']) };
}

function replaceDocument(text: string, { offset, text: old }: Span, replacement: string): string {
  return text.slice(0, offset) + replacement + text.slice(offset + old.length);
}

/** Like `replaceDocument`, for a document from elsewhere, which may need markers around it. */
function withDocumentAt(text: string, { offset, text: old }: Span, document: string): string {
  const { eol, isJson } = styleOf(text || document);
  const parts = [text.slice(0, offset), document, text.slice(offset + old.length)].filter(Boolean);
  return parts.reduce((joined, part) => {
    const marker = isJson || part.startsWith('---') ? '' : `---${eol}`;
    return joined + (joined.endsWith('\n') ? '' : eol) + marker + part;
  });
}

/** Comments that a blank line sets apart at the top of a file, such as a licence, speak of all of it. */
function headerOf(text: string): string {
  return /^(?:#.*\r?\n|\r?\n)*#.*\r?\n(?=\r?\n)/.exec(text)?.[0] ?? '';
}
