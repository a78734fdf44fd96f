// The ConfigMaps and Secrets from which Flux takes variables and values.
import { Field } from '../../../common/field.ts';
import { type KubeObject, type Labels, namespaceOf } from '../../../common/object.ts';
import type { Scene } from './scene.ts';

export function holderOf(reference: Field, scene: Scene): KubeObject | undefined {
  const [kind = '', name = ''] = [reference.at('kind').text(), reference.at('name').text()];
  return scene.find(kind, namespaceOf(reference.object), name);
}

export function countMissing(references: Field, scene: Scene): number {
  return references.items().filter((reference) => !holderOf(reference, scene)).length;
}

export function describeReference(reference: Field): string {
  return `${reference.at('kind').text()} ${namespaceOf(reference.object)}/${reference.at('name').text()}`;
}

/** Decoded. What is encrypted stays so. */
export function dataOf(holder: KubeObject): Labels {
  const data = Field.of(holder, 'data').textMap();
  if (holder.kind !== 'Secret') return data;
  const decoded = Object.entries(data).map(([key, text]) => [
    key,
    isEncrypted(text) ? text : Buffer.from(text, 'base64').toString(),
  ]);
  return { ...Object.fromEntries(decoded), ...Field.of(holder, 'stringData').textMap() };
}

export function isEncrypted(text: string): boolean {
  return text.includes('ENC[');
}
