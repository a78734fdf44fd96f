import type { KindId } from '../../../../common/object.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';

const MAX_SLUG = 60;

/** Any text as part of a name. */
export function slugOf(text: string): string {
  return text
    .toLowerCase()
    .replace(/^\*/, 'any')
    .replace(/[^a-z\d]+/g, '-')
    .slice(0, MAX_SLUG)
    .replace(/^-|-$/g, '');
}

/** `wanted`, or else the first of `wanted-2`, `wanted-3`… that is free. */
export function freeName(wanted: string, isTaken: (name: string) => boolean): string {
  let name = wanted;
  for (let count = 2; isTaken(name); count += 1) name = `${wanted}-${count}`;
  return name;
}

/** Gives each new object a name that takes over no other. */
export class Names {
  readonly #snapshot: Snapshot;
  readonly #given = new Set<string>();

  constructor(snapshot: Snapshot) {
    this.#snapshot = snapshot;
  }

  take(kind: KindId, namespace: string, wanted: string): string {
    const keyOf = (name: string): string => `${kind}/${namespace}/${name}`;
    const name = freeName(
      wanted,
      (it) => this.#given.has(keyOf(it)) || this.#snapshot.get(kind, namespace, it) !== undefined,
    );
    this.#given.add(keyOf(name));
    return name;
  }
}
