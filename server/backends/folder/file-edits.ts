import { sameJson } from '../../model/digest.ts';
import { UserError } from '../../model/errors.ts';
import { type FieldPath, valueAt, withValueAt } from '../../model/field.ts';
import { readManifests } from '../../model/manifests.ts';
import { isRecord, type KubeObject, LAST_APPLIED_ANNOTATION } from '../../model/object.ts';
import { provenanceOf, type SourceDocument } from '../../model/provenance.ts';
import { maskSecrets } from '../../model/secrets.ts';
import { parseYaml, splitDocuments, toYaml, toYamlDocuments } from '../../model/yaml.ts';
import { patchYaml } from '../../model/yaml-edit.ts';

const SERVER_KEPT: readonly FieldPath[] = [
  ['status'],
  ...['uid', 'resourceVersion', 'generation', 'creationTimestamp', 'managedFields', 'selfLink'].map((key) => [
    'metadata',
    key,
  ]),
  ['metadata', 'annotations', LAST_APPLIED_ANNOTATION],
];

/** A dump holds fields that nobody writes, so an edit that lacks them does not mean to remove them. */
export function withServerFields(object: KubeObject, stored: KubeObject): KubeObject {
  const missing = SERVER_KEPT.filter((path) => valueAt(object, path) === undefined);
  return missing.reduce((result, path) => withValueAt(result, path, valueAt(stored, path)), object);
}

/** The file's text with `stored`, which was read from it, turned into `object`. */
export function textWithUpdate(text: string, stored: KubeObject, object: KubeObject): string {
  const { document, path, value } = placeOf(stored);
  const written = valueAt(value, path);
  // What reading supplied or dropped is written as it was: the namespace, a PodList's types, null metadata.
  const metadataKeys = Object.keys({ ...(valueAt(written, ['metadata']) as object), namespace: true });
  const spelling = [['apiVersion'], ['kind'], ...metadataKeys.map((key) => ['metadata', key])]
    .filter((field) => sameJson(valueAt(object, field), valueAt(stored, field)))
    .reduce((result, field) => withValueAt(result, field, valueAt(written, field)), object);
  return replaceDocument(text, document, patchYaml(document.text, withValueAt(value, path, spelling)));
}

/** The file's text without `stored`; empty if nothing else is left. */
export function textWithout(text: string, stored: KubeObject): string {
  const { document, path, value } = placeOf(stored);
  if (path.length > 0) {
    return replaceDocument(text, document, patchYaml(document.text, withValueAt(value, path, undefined)));
  }
  const rest = replaceDocument(text, document, '');
  if (/^(\s|---|\.\.\.)*$/.test(rest)) return '';
  // Comments that a blank line sets apart at the top of a file, such as a licence, speak of all of it.
  const header = document.offset === 0 ? /^(?:#.*\r?\n|\r?\n)*#.*\r?\n(?=\r?\n)/.exec(text)?.[0] : undefined;
  if (header) return header + rest;
  return document.offset === 0 && !text.startsWith('---') ? rest.replace(/^---[ \t]*\r?\n/, '') : rest;
}

/** The text of a new file: the author's own, with its comments, where the object came from a YAML document. */
export function textOfNew(object: KubeObject): string {
  const provenance = provenanceOf(object);
  if (provenance?.type !== 'text' || provenance.path.length > 0 || /^\s*\{/.test(provenance.document.text)) {
    return toYaml(object);
  }
  const own = provenance.document.text.replace(/^---[ \t]*\r?\n/, '').replace(/^(\r?\n)+/, '');
  return patchYaml(own.endsWith('\n') ? own : `${own}\n`, object);
}

/** The text as it may be shown. A document with secrets is written afresh, since its comments may hold them too. */
export function maskedText(text: string): string {
  const shown = splitDocuments('', text).map((document) => {
    const { objects, problems } = readManifests('', document.text);
    const marker = document.text.startsWith('---') ? '---\n' : '';
    if (problems.length > 0) return `${marker}# A document that cannot be read is not shown.\n`;
    const masked = objects.map(maskSecrets);
    return masked.every((object, index) => object === objects[index])
      ? document.text
      : marker + toYamlDocuments(masked);
  });
  return shown.join('');
}

function placeOf(stored: KubeObject): { document: SourceDocument; path: FieldPath; value: unknown } {
  const provenance = provenanceOf(stored);
  const parsed = provenance?.type === 'text' ? parseYaml(provenance.document) : undefined;
  if (provenance?.type !== 'text' || !parsed || !('value' in parsed) || !isRecord(parsed.value)) {
    throw new UserError('WRITE_FAILED', 'The object was not read from a file.');
  }
  return { document: provenance.document, path: provenance.path, value: parsed.value };
}

function replaceDocument(text: string, { offset, text: old }: SourceDocument, replacement: string): string {
  return text.slice(0, offset) + replacement + text.slice(offset + old.length);
}
