import type { Ref } from '@/client/refs';
import { valueAt, withValueAt } from '@/common/field';
import type { KubeObject } from '@/common/object';
import { textMeaning } from '@/common/yaml/merge';
import { parseSingleYaml, yamlValueOf } from '@/common/yaml/read';
import type { Marker } from './code-editor';

/** Which object a text defines, or why it cannot go into the draft yet. Naming no namespace, it stays in that of `edited`. */
export function readManifestRef(text: string, edited?: Ref): { ref: Ref } | { fault: Marker } {
  const parsed = parseSingleYaml(text);
  if ('problem' in parsed) {
    const { message, location } = parsed.problem;
    return { fault: { severity: 'ERROR', line: location?.line ?? 1, column: location?.column, message } };
  }
  const textAt = (...path: string[]): string | undefined => {
    const value = valueAt(parsed.value, path);
    return typeof value === 'string' && value ? value : undefined;
  };
  const [apiVersion, kind, name] = [textAt('apiVersion'), textAt('kind'), textAt('metadata', 'name')];
  const namespace = textAt('metadata', 'namespace') ?? (kind === edited?.kind ? edited?.namespace : undefined);
  if (apiVersion && kind && name) return { ref: { apiVersion, kind, namespace, name } };
  return { fault: { severity: 'ERROR', line: 1, message: 'An object needs apiVersion, kind and metadata.name.' } };
}

/** A readable text, made to name the namespace of `ref` where the server would otherwise put it in another. */
export function placedIn({ namespace }: Ref, text: string): string {
  if (!namespace || namespace === 'default') return text;
  const object = yamlValueOf(text) as KubeObject;
  return object.metadata.namespace
    ? text
    : textMeaning(text, withValueAt(object, ['metadata', 'namespace'], namespace));
}
