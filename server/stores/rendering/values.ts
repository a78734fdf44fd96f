import type { FieldPath } from '../../../common/field.ts';
import { isRecord, type JsonRecord } from '../../../common/object.ts';
import { parseYaml, splitDocuments } from '../../../common/yaml/read.ts';
import type { File } from './files.ts';
import { isEncrypted } from './flux-data.ts';
import { mergedValues } from './helm.ts';
import { failure, Unrenderable } from './ledger.ts';
import { requireText } from './output.ts';

/** `name` says where the text is from. */
export function valuesIn(text: string, name: string): JsonRecord {
  if (isEncrypted(text)) throw new Unrenderable(`its values in ${name} are encrypted`);
  const documents = splitDocuments(name, text).map((document) => {
    const parsed = parseYaml(document);
    if ('problem' in parsed)
      throw failure(`its values in ${name} cannot be read, at line ${parsed.problem.location?.line}`);
    if (!isRecord(parsed.value ?? {})) throw failure(`its values in ${name} are not a map`);
    return (parsed.value ?? {}) as JsonRecord;
  });
  return mergedValues(...documents);
}

export function valuesInFiles(files: readonly File[]): JsonRecord {
  return mergedValues(...files.map((file) => valuesIn(requireText(file), file.name)));
}

/** The key of `--set`: `a.b[0].c`, with `\.` for a dot in a name. */
export function setPath(key: string): FieldPath {
  return [...key.matchAll(/\[(\d+)\]|(?:\\.|[^.[\\])+/g)].map(([step, index]) =>
    index ? Number(index) : step.replace(/\\(.)/g, '$1'),
  );
}

/** The value of `--set`, which has integers, booleans and lists. Flux takes one in quotes as text. */
export function setValue(text: string): unknown {
  if (/^(".*"|'.*')$/s.test(text)) return text.slice(1, -1);
  if (/^\{.*\}$/s.test(text)) return text.slice(1, -1).split(',').map(setValue);
  if (/^(true|false|null)$/i.test(text)) return JSON.parse(text.toLowerCase());
  return /^(0|-?[1-9]\d*)$/.test(text) ? Number(text) : text.replace(/\\(.)/g, '$1');
}
