import { type KubeObject, kindLabel } from '../../../common/object.ts';
import { sortedUnique } from '../../../common/text.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { derive } from '../../model/snapshot/derive.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';

/** A folder need not hold the Namespace objects, and a user may not be allowed to list them. */
export const namespacesOf: (snapshot: Snapshot) => readonly string[] = derive((snapshot) =>
  sortedUnique([
    ...snapshot.list(Kind.Namespace).map(({ metadata }) => metadata.name),
    ...snapshot.kinds().flatMap((kind) => snapshot.namespacesWith(kind)),
  ]).filter(Boolean),
);

/** Objects whose kind and name hold every word: whole names first, then beginnings, and owners before what they own. */
export function searchObjects(snapshot: Snapshot, text: string): KubeObject[] {
  const words = text.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) return [];
  const ranked: { object: KubeObject; rank: number }[] = [];
  for (const kind of snapshot.kinds()) {
    const objects = snapshot.list(kind);
    const label = objects[0] ? kindLabel(objects[0]).toLowerCase() : '';
    for (const object of objects) {
      const { name, namespace = '' } = object.metadata;
      const fits = (word: string): boolean =>
        name.includes(word) || label.includes(word) || (word.includes('/') && `${namespace}/${name}`.includes(word));
      if (words.every(fits)) ranked.push({ object, rank: rankOf(object, words) });
    }
  }
  return ranked.sort((a, b) => a.rank - b.rank).map(({ object }) => object);
}

function rankOf({ metadata: { name, namespace, ownerReferences } }: KubeObject, words: readonly string[]): number {
  const tests = [
    words.includes(name) || words.includes(`${namespace}/${name}`),
    words.some((word) => name.startsWith(word)),
    words.some((word) => name.includes(word)),
    true,
  ];
  return tests.indexOf(true) * 2 + (ownerReferences?.length ? 1 : 0);
}
