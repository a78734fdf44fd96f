import { groupBy, perObject } from '../../../common/collections.ts';
import type { InputProblem } from '../../../common/errors.ts';
import { type KindId, type KubeObject, kindIdOf, type ObjectRef, refOf } from '../../../common/object.ts';
import { sortedUnique } from '../../../common/text.ts';
import type { RenderGap } from '../gap.ts';
import type { LeftOut, OtherDefinition, UnreadFile } from '../manifests/unread.ts';
import { type Coverage, type CoverageMap, EVERYTHING_READ, isComplete } from './coverage.ts';
import { KindTable, type TableEdit } from './kind-table.ts';
import { ReadRecorder } from './reads.ts';
import { ANY_CHANGE, regionOf } from './regions.ts';
import type { Settings } from './settings.ts';

export const snapshotReads: ReadRecorder<Snapshot> = new ReadRecorder();

interface Parts extends LeftOut {
  readonly tables: ReadonlyMap<KindId, KindTable>;
  readonly coverage: CoverageMap;
  readonly settings: Settings;
  readonly problems: readonly InputProblem[];
  readonly renderGaps: readonly RenderGap[];
  readonly beforeDraft: Snapshot | undefined;
}

/**
 * An immutable, indexed set of objects that knows what it does not know. Lists are sorted by namespace, then name.
 * Every reader goes through `snapshotReads`, which is how `derive` learns what a result depends on.
 */
export class Snapshot {
  static readonly empty = new Snapshot({
    tables: new Map(),
    coverage: EVERYTHING_READ,
    settings: {},
    problems: [],
    unreadFiles: [],
    otherDefinitions: [],
    renderGaps: [],
    beforeDraft: undefined,
  });

  readonly #parts: Parts;
  readonly #changedSince = new WeakMap<Snapshot, ReadonlySet<string>>();

  private constructor(parts: Parts) {
    this.#parts = parts;
  }

  static of(objects: readonly KubeObject[]): Snapshot {
    return Snapshot.empty.edit(objects);
  }

  /** `namespace` is undefined for a cluster-scoped kind. */
  get(kind: KindId, namespace: string | undefined, name: string): KubeObject | undefined {
    return snapshotReads.lookUp(
      this,
      (self) => self.#table(kind).get(namespace ?? '', name),
      () => regionOf(kind, namespace ?? ''),
    );
  }

  find(ref: ObjectRef): KubeObject | undefined {
    return this.get(kindIdOf(ref), ref.namespace, ref.name);
  }

  list(kind: KindId, namespace?: string): readonly KubeObject[] {
    return snapshotReads.lookUp(
      this,
      (self) => (namespace === undefined ? self.#table(kind).all() : self.#table(kind).inNamespace(namespace)),
      () => regionOf(kind, namespace),
    );
  }

  /** The kinds that have objects. */
  kinds(): readonly KindId[] {
    return this.#read('kinds', (self) => sortedUnique(self.#parts.tables.keys()));
  }

  /** The namespaces that hold objects of this kind. */
  namespacesWith(kind: KindId): readonly string[] {
    return this.#read(regionOf(kind), (self) => self.#table(kind).namespaces());
  }

  coverage(kind: KindId, namespace?: string): Coverage {
    return this.#read('coverage', (self) => self.#parts.coverage(kind, namespace));
  }

  /** The only ground for saying "not found": we hold no such object, and would if it existed. */
  lacks(kind: KindId, namespace: string | undefined, name: string): boolean {
    return !this.get(kind, namespace, name) && isComplete(this.coverage(kind, namespace));
  }

  setting<Name extends keyof Settings>(name: Name): Settings[Name] {
    return this.#read('settings', (self) => self.#parts.settings[name]);
  }

  /** Files and documents that could not be read. */
  problems(): readonly InputProblem[] {
    return this.#read('problems', (self) => self.#parts.problems);
  }

  /** Files and documents that gave no object, but could make or alter one. */
  unreadFiles(): readonly UnreadFile[] {
    return this.#read('unreadFiles', (self) => self.#parts.unreadFiles);
  }

  /** The definitions that lost to a later one of the same object. */
  otherDefinitions(): readonly OtherDefinition[] {
    return this.#read('otherDefinitions', (self) => self.#parts.otherDefinitions);
  }

  /** The parts of a repository that could not be rendered. */
  renderGaps(): readonly RenderGap[] {
    return this.#read('renderGaps', (self) => self.#parts.renderGaps);
  }

  /** The state that the draft was laid over; with no draft, this one. In `derive`, prefer `findBeforeDraft`. */
  beforeDraft(): Snapshot {
    return this.#read(ANY_CHANGE, (self) => self.#parts.beforeDraft ?? self);
  }

  findBeforeDraft(ref: ObjectRef): KubeObject | undefined {
    return this.#read(regionOf(kindIdOf(ref), ref.namespace ?? ''), (self) => self.beforeDraft().find(ref));
  }

  /** Removes, then sets. The cost follows the namespaces touched, not the size of the Snapshot. The lists must not change afterwards. */
  edit(objects: readonly KubeObject[], removals: readonly ObjectRef[] = []): Snapshot {
    const tables = new Map(this.#parts.tables);
    for (const [kind, edits] of [...removalsByKind(removals), ...additionsByKind(objects)]) {
      const table = (tables.get(kind) ?? KindTable.empty).edit(edits);
      if (table.isEmpty) tables.delete(kind);
      else tables.set(kind, table);
    }
    return this.#with(objects.length + removals.length > 0 ? { tables } : undefined);
  }

  /** Of each kind, keeps all objects or those of some namespaces. The cost follows the namespaces kept. */
  narrowedTo(namespacesOf: (kind: KindId) => 'all' | readonly string[]): Snapshot {
    const tables = [...this.#parts.tables].map(([kind, table]) => {
      const namespaces = namespacesOf(kind);
      return [kind, namespaces === 'all' ? table : table.only(namespaces)] as const;
    });
    return this.#with({ tables: new Map(tables.filter(([, table]) => !table.isEmpty)), beforeDraft: undefined });
  }

  withCoverage(coverage: CoverageMap): Snapshot {
    return this.#with({ coverage });
  }

  withProblems(problems: readonly InputProblem[]): Snapshot {
    return this.#with({ problems });
  }

  withLeftOut(leftOut: Partial<LeftOut>): Snapshot {
    return this.#with(leftOut);
  }

  withRenderGaps(renderGaps: readonly RenderGap[]): Snapshot {
    return this.#with({ renderGaps });
  }

  withSettings(settings: Settings): Snapshot {
    const given = Object.entries(settings).filter(([, value]) => value !== undefined && value !== null);
    if (given.length === 0) return this.#with(undefined);
    return this.#with({
      settings: { ...this.#parts.settings, ...Object.fromEntries(given) },
      beforeDraft: this.#parts.beforeDraft?.withSettings(settings),
    });
  }

  /** Marks this Snapshot as `base` with a draft laid over it. */
  asDraftOf(base: Snapshot): Snapshot {
    return this.#with({ beforeDraft: base });
  }

  /** The regions whose readers may answer differently here than there. */
  regionsChangedSince(earlier: Snapshot): ReadonlySet<string> {
    let regions = this.#changedSince.get(earlier);
    if (!regions) {
      const [baseThen, baseNow] = [earlier.#parts.beforeDraft ?? earlier, this.#parts.beforeDraft ?? this];
      const changedInBase = baseThen === earlier && baseNow === this ? [] : baseNow.regionsChangedSince(baseThen);
      regions = new Set([ANY_CHANGE, ...changedRegions(earlier.#parts, this.#parts), ...changedInBase]);
      this.#changedSince.set(earlier, regions);
    }
    return regions;
  }

  wasComparedWith(earlier: Snapshot): boolean {
    return this.#changedSince.has(earlier);
  }

  #with(changes: Partial<Parts> | undefined): Snapshot {
    // A copy carries everything, so whatever makes one depends on this very Snapshot.
    this.#read(ANY_CHANGE, (self) => self);
    return changes ? new Snapshot({ ...this.#parts, ...changes }) : this;
  }

  #table(kind: KindId): KindTable {
    return this.#parts.tables.get(kind) ?? KindTable.empty;
  }

  #read<Answer>(regions: string, ask: (snapshot: Snapshot) => Answer): Answer {
    return snapshotReads.read(this, ask, regions);
  }
}

function editsByKind(edits: readonly { ref: ObjectRef; object?: KubeObject }[]): [KindId, TableEdit[]][] {
  return [...groupBy(edits, ({ ref }) => kindIdOf(ref))].map(([kind, ofKind]) => [
    kind,
    ofKind.map(({ ref, object }) => ({ namespace: ref.namespace ?? '', name: ref.name, object })),
  ]);
}

const removalsByKind = perObject((refs: readonly ObjectRef[]) => editsByKind(refs.map((ref) => ({ ref }))));

const additionsByKind = perObject((objects: readonly KubeObject[]) =>
  editsByKind(objects.map((object) => ({ ref: refOf(object), object }))),
);

/** Each is one region. */
const WHOLE_PARTS = ['coverage', 'settings', 'problems', 'unreadFiles', 'otherDefinitions', 'renderGaps'] as const;

function changedRegions(before: Parts, after: Parts): string[] {
  const kinds = new Set([...before.tables.keys(), ...after.tables.keys()]);
  const tableOf = ({ tables }: Parts, kind: KindId): KindTable => tables.get(kind) ?? KindTable.empty;
  return [
    ...(kinds.size > Math.min(before.tables.size, after.tables.size) ? ['kinds'] : []),
    ...WHOLE_PARTS.filter((part) => before[part] !== after[part]),
    ...[...kinds].flatMap((kind) => {
      const namespaces = tableOf(before, kind).namespacesUnlike(tableOf(after, kind));
      return namespaces.length > 0 ? [regionOf(kind), ...namespaces.map((each) => regionOf(kind, each))] : [];
    }),
  ];
}
