import { concatenated, groupBy, perObject } from '../../../common/collections.ts';
import type { KubeObject } from '../../../common/object.ts';
import { byBytes } from '../../../common/text.ts';

type Shard = ReadonlyMap<string, KubeObject>;

/** Sets the object of that name, or removes it. */
export interface TableEdit {
  readonly namespace: string;
  readonly name: string;
  readonly object: KubeObject | undefined;
}

const NO_OBJECTS: readonly KubeObject[] = [];

const lastEdited = new WeakMap<readonly TableEdit[], { from: KindTable; to: KindTable }>();

const sortedObjects = perObject((shard: Shard): readonly KubeObject[] =>
  [...shard.values()].sort((a, b) => byBytes(a.metadata.name, b.metadata.name)),
);

/** The objects of one kind, by namespace and name. An edit copies only the namespaces that it touches. */
export class KindTable {
  static readonly empty = new KindTable(new Map());

  readonly #shards: ReadonlyMap<string, Shard>;
  #namespaces: readonly string[] | undefined;
  #all: readonly KubeObject[] | undefined;

  private constructor(shards: ReadonlyMap<string, Shard>, namespaces?: readonly string[]) {
    this.#shards = shards;
    this.#namespaces = namespaces;
  }

  get isEmpty(): boolean {
    return this.#shards.size === 0;
  }

  get(namespace: string, name: string): KubeObject | undefined {
    return this.#shards.get(namespace)?.get(name);
  }

  namespaces(): readonly string[] {
    this.#namespaces ??= [...this.#shards.keys()].sort(byBytes);
    return this.#namespaces;
  }

  inNamespace(namespace: string): readonly KubeObject[] {
    const shard = this.#shards.get(namespace);
    return shard ? sortedObjects(shard) : NO_OBJECTS;
  }

  all(): readonly KubeObject[] {
    this.#all ??= concatenated(this.namespaces().map((namespace) => this.inNamespace(namespace)));
    return this.#all;
  }

  /** Shares the namespaces that it keeps. */
  only(namespaces: readonly string[]): KindTable {
    return new KindTable(
      new Map(
        namespaces.flatMap((namespace) => {
          const shard = this.#shards.get(namespace);
          return shard ? [[namespace, shard] as const] : [];
        }),
      ),
    );
  }

  /** The same generated objects are laid over each new Snapshot, so the same edits give the very same table. */
  edit(edits: readonly TableEdit[]): KindTable {
    const last = lastEdited.get(edits);
    if (last?.from === this) return last.to;
    const edited = this.#edited(edits);
    lastEdited.set(edits, { from: this, to: edited });
    return edited;
  }

  #edited(edits: readonly TableEdit[]): KindTable {
    const shards = new Map(this.#shards);
    let sameNamespaces = true;
    for (const [namespace, shardEdits] of groupBy(edits, (edit) => edit.namespace)) {
      const shard = new Map(shards.get(namespace));
      for (const { name, object } of shardEdits) {
        if (object) shard.set(name, object);
        else shard.delete(name);
      }
      sameNamespaces &&= shards.has(namespace) === shard.size > 0;
      if (shard.size > 0) shards.set(namespace, shard);
      else shards.delete(namespace);
    }
    return new KindTable(shards, sameNamespaces ? this.#namespaces : undefined);
  }

  /** The namespaces whose objects are not the very same in both tables. */
  namespacesUnlike(other: KindTable): string[] {
    if (other === this) return [];
    const unlike: string[] = [];
    for (const [namespace, shard] of this.#shards) {
      if (!holdSameObjects(shard, other.#shards.get(namespace))) unlike.push(namespace);
    }
    for (const namespace of other.#shards.keys()) {
      if (!this.#shards.has(namespace)) unlike.push(namespace);
    }
    return unlike;
  }
}

function holdSameObjects(shard: Shard, other: Shard | undefined): boolean {
  if (shard === other) return true;
  if (shard.size !== other?.size) return false;
  for (const object of shard.values()) {
    if (other.get(object.metadata.name) !== object) return false;
  }
  return true;
}
