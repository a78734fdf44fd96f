import type { Ref } from '@/client/refs';
import { parseYamlDocument } from '@/client/yaml';
import type { Marker } from './code-editor';

/** Which object a text defines, or why it cannot go into the draft yet. */
export function readManifestRef(text: string): { ref: Ref } | { fault: Marker } {
  const document = parseYamlDocument(text);
  const [error] = document.errors;
  if (error) {
    const cause = error.code === 'MULTIPLE_DOCS' ? 'this editor holds one object' : error.message.split(' at line')[0];
    const { line = 1, col: column } = error.linePos?.[0] ?? {};
    return { fault: { severity: 'ERROR', line, column, message: `Not valid YAML: ${cause}.` } };
  }
  const textAt = (...path: string[]): string | undefined => {
    const value = document.getIn(path);
    return typeof value === 'string' && value ? value : undefined;
  };
  const [apiVersion, kind, name] = [textAt('apiVersion'), textAt('kind'), textAt('metadata', 'name')];
  if (apiVersion && kind && name)
    return { ref: { apiVersion, kind, namespace: textAt('metadata', 'namespace'), name } };
  return { fault: { severity: 'ERROR', line: 1, message: 'An object needs apiVersion, kind and metadata.name.' } };
}
