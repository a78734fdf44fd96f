import { type KindId, type KubeObject, keyOf, keyOfRef, type ObjectRef, refOf } from '../../../common/object.ts';
import { Snapshot } from '../../model/snapshot/snapshot.ts';

/** The objects read so far. Changes pile up, and become one new Snapshot when somebody asks. */
export class ObjectBuffer {
  #objects = Snapshot.empty;
  readonly #pending = new Map<string, { readonly ref: ObjectRef; readonly object: KubeObject | undefined }>();

  objects(): Snapshot {
    const changes = [...this.#pending.values()];
    this.#pending.clear();
    this.#objects = this.#objects.edit(
      changes.flatMap(({ object }) => object ?? []),
      changes.filter(({ object }) => !object).map(({ ref }) => ref),
    );
    return this.#objects;
  }

  set(object: KubeObject): void {
    this.#pending.set(keyOf(object), { ref: refOf(object), object });
  }

  remove(ref: ObjectRef): void {
    this.#pending.set(keyOfRef(ref), { ref, object: undefined });
  }

  /** Takes a full list. Objects that have not changed stay the same objects, so nothing derived from them is lost. */
  replace(kind: KindId, namespace: string | undefined, objects: readonly KubeObject[]): void {
    const held = this.objects();
    const listed = new Set(objects.map(keyOf));
    for (const object of held.list(kind, namespace)) if (!listed.has(keyOf(object))) this.remove(refOf(object));
    for (const object of objects) if (!isSameRevision(held.find(refOf(object)), object)) this.set(object);
  }
}

function isSameRevision(held: KubeObject | undefined, { apiVersion, metadata }: KubeObject): boolean {
  return (
    held?.apiVersion === apiVersion &&
    held.metadata.uid === metadata.uid &&
    held.metadata.resourceVersion === metadata.resourceVersion
  );
}
