import type { Ref } from '@/client/refs';
import { valueAt } from '@/common/field';
import { parseSingleYaml } from '@/common/yaml/read';
import type { Marker } from './code-editor';

/** Which object a text defines, or why it cannot go into the draft yet. */
export function readManifestRef(text: string): { ref: Ref } | { fault: Marker } {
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
  if (apiVersion && kind && name)
    return { ref: { apiVersion, kind, namespace: textAt('metadata', 'namespace'), name } };
  return { fault: { severity: 'ERROR', line: 1, message: 'An object needs apiVersion, kind and metadata.name.' } };
}
