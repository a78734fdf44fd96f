import { readManifests } from './manifests.ts';
import type { KubeObject } from './object.ts';
import { maskSecretsIn } from './secrets.ts';
import { splitDocuments } from './yaml.ts';

/** A file as it may be shown. Nothing says where the secrets of a broken document are, so that is left out. */
export function maskedFile(text: string, objects: readonly KubeObject[]): string {
  const readable = splitDocuments('', text).map((document) => {
    if (readManifests('', document.text).problems.length === 0) return document.text;
    return `${document.text.startsWith('---') ? '---\n' : ''}# A document that cannot be read is not shown.\n`;
  });
  return maskSecretsIn(readable.join(''), objects);
}
