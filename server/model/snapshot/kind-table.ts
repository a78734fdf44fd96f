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

const EMPTY_SHARD: Shard = new Map();

const lastEdited = new WeakMap<readonly TableEdit[], { from: KindTable; to: KindTable }>();

const sortedObjects = perObject((shard: Shard): readonly KubeObject[] =>
  [...shard.values()].sort((a, b) => byBytes(a.metadata.name, b.metadata.name)),
);

/** The objects of one kind, by namespace and name. An edit copies only the namespaces that it touches. */
export class KindTable {
  static readonly empty = KindTable.#of([]);

  readonly #namespaces: readonly string[];
  readonly #indexes: ReadonlyMap<string, number>;
  /** One for each namespace, in their order. A list is copied a hundred times as fast as a Map. */
  readonly #shards: readonly Shard[];
  #all: readonly KubeObject[] | undefined;

  private constructor(namespaces: readonly string[], indexes: ReadonlyMap<string, number>, shards: readonly Shard[]) {
    this.#namespaces = namespaces;
    this.#indexes = indexes;
    this.#shards = shards;
  }

  static #of(shards: Iterable<readonly [namespace: string, shard: Shard]>): KindTable {
    const sorted = [...new Map(shards)].filter(([, shard]) => shard.size > 0).sort(([a], [b]) => byBytes(a, b));
    return new KindTable(
      sorted.map(([namespace]) => namespace),
      new Map(sorted.map(([namespace], index) => [namespace, index])),
      sorted.map(([, shard]) => shard),
    );
  }

  get isEmpty(): boolean {
    return this.#shards.length === 0;
  }

  get(namespace: string, name: string): KubeObject | undefined {
    return this.#shardOf(namespace).get(name);
  }

  namespaces(): readonly string[] {
    return this.#namespaces;
  }

  inNamespace(namespace: string): readonly KubeObject[] {
    return sortedObjects(this.#shardOf(namespace));
  }

  all(): readonly KubeObject[] {
    this.#all ??= concatenated(this.#shards.map(sortedObjects));
    return this.#all;
  }

  /** Shares the namespaces that it keeps. */
  only(namespaces: readonly string[]): KindTable {
    return KindTable.#of(this.#entriesOf(namespaces));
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
    const edited = [...groupBy(edits, (edit) => edit.namespace)].map(([namespace, shardEdits]) => {
      const shard = new Map(this.#shardOf(namespace));
      for (const { name, object } of shardEdits) {
        if (object) shard.set(name, object);
        else shard.delete(name);
      }
      return [namespace, shard] as const;
    });
    if (edited.some(([namespace, shard]) => this.#indexes.has(namespace) !== shard.size > 0))
      return KindTable.#of([...this.#entriesOf(this.#namespaces), ...edited]);
    const shards = this.#shards.slice();
    for (const [namespace, shard] of edited) {
      const index = this.#indexes.get(namespace);
      if (index !== undefined) shards[index] = shard;
    }
    return new KindTable(this.#namespaces, this.#indexes, shards);
  }

  /** The namespaces whose objects are not the very same in both tables. */
  namespacesUnlike(other: KindTable): string[] {
    if (other === this) return [];
    const namespaces =
      other.#namespaces === this.#namespaces
        ? this.#namespaces.filter((_, index) => this.#shards[index] !== other.#shards[index])
        : [...new Set([...this.#namespaces, ...other.#namespaces])];
    return namespaces.filter((namespace) => !holdSameObjects(this.#shardOf(namespace), other.#shardOf(namespace)));
  }

  #shardOf(namespace: string): Shard {
    const index = this.#indexes.get(namespace);
    return index === undefined ? EMPTY_SHARD : (this.#shards[index] as Shard);
  }

  #entriesOf(namespaces: readonly string[]): [string, Shard][] {
    return namespaces.map((namespace) => [namespace, this.#shardOf(namespace)]);
  }
}

function holdSameObjects(shard: Shard, other: Shard): boolean {
  if (shard === other) return true;
  if (shard.size !== other.size) return false;
  for (const object of shard.values()) {
    if (other.get(object.metadata.name) !== object) return false;
  }
  return true;
}
