import { type KubeObject, kindLabel } from '../../../common/object.ts';
import { sortedUnique } from '../../../common/text.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { derive } from '../../model/snapshot/derive.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { kindsSpelt } from './kinds.ts';

/** A folder need not hold the Namespace objects, and a user may not be allowed to list them. */
export const namespacesOf: (snapshot: Snapshot) => readonly string[] = derive((snapshot) =>
  sortedUnique([
    ...snapshot.list(Kind.Namespace).map(({ metadata }) => metadata.name),
    ...snapshot.kinds().flatMap((kind) => snapshot.namespacesWith(kind)),
  ]).filter(Boolean),
);

/**
 * Objects that every word fits, by their name, kind or namespace: whole names first, then beginnings, and owners before
 * what they own. A kind may be spelt as kubectl takes it, also as in `svc/web`.
 */
export function searchObjects(snapshot: Snapshot, text: string): KubeObject[] {
  const words = text.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) return [];
  const parts = words.flatMap((word) => word.split('/')).filter(Boolean);
  const spelt = new Map(parts.map((part) => [part, kindsSpelt(snapshot, part)]));
  const ranked: { object: KubeObject; rank: number }[] = [];
  for (const kind of snapshot.kinds()) {
    const objects = snapshot.list(kind);
    const label = objects[0] ? kindLabel(objects[0]).toLowerCase() : '';
    const namesKind = (word: string): boolean => spelt.get(word)?.includes(kind) ?? false;
    for (const object of objects) {
      const { name, namespace = '' } = object.metadata;
      const fitsPath = (word: string): boolean => {
        const [first = '', ...rest] = word.split('/');
        return (
          `${namespace}/${name}`.includes(namesKind(first) && rest.length > 1 ? rest.join('/') : word) ||
          (namesKind(first) && rest.length === 1 && name.includes(rest.join()))
        );
      };
      const fits = (word: string): boolean =>
        word.includes('/')
          ? fitsPath(word)
          : name.includes(word) || label.includes(word) || namesKind(word) || (words.length > 1 && word === namespace);
      if (words.every(fits)) ranked.push({ object, rank: rankOf(object, parts) });
    }
  }
  return ranked.sort((a, b) => a.rank - b.rank).map(({ object }) => object);
}

function rankOf({ metadata: { name, ownerReferences } }: KubeObject, words: readonly string[]): number {
  const tests = [
    words.includes(name),
    words.some((word) => name.startsWith(word)),
    words.some((word) => name.includes(word)),
    true,
  ];
  return tests.indexOf(true) * 2 + (ownerReferences?.length ? 1 : 0);
}
