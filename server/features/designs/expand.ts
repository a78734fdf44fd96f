import { uniqueBy } from '../../../common/collections.ts';
import { sameJson } from '../../../common/json.ts';
import {
  type KubeObject,
  keyOf,
  keyOfRef,
  kindIdOf,
  namespaceOf,
  type ObjectRef,
  refOf,
} from '../../../common/object.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { type Draft, inheritServerFields, layDraft } from '../../model/snapshot/draft.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { carriedDesign } from './annotations.ts';
import { compileDesign, compileStored } from './compile.ts';
import { namesakesOf } from './open.ts';

const overridden = new WeakMap<KubeObject, KubeObject>();

/** The stored or drafted object whose routes this compiled one has taken the place of. */
export function overriddenBy(compiled: KubeObject): KubeObject | undefined {
  return overridden.get(compiled);
}

/** The Snapshot with each RouteDesign's object beside it. A design that does not compile has none. */
export function withCompiledDesigns(snapshot: Snapshot): Snapshot {
  const objects = snapshot.list(Kind.RouteDesign).flatMap((design) => {
    const compilation = compileStored(snapshot, namespaceOf(design), design.metadata.name);
    return 'object' in compilation ? [compilation.object] : [];
  });
  return snapshot.edit(
    objects.map((object) => {
      const stored = snapshot.find(refOf(object));
      const compiled = inheritServerFields(object, stored);
      if (stored && !sameJson(stored.spec, object.spec)) overridden.set(compiled, stored);
      return compiled;
    }),
  );
}

/**
 * What applying a draft writes: each RouteDesign gives way to its object, unless the folder stores that design as a
 * file. A design that does not compile stays as it is, for the checks to report and the plan to refuse.
 */
export function expandDesigns(base: Snapshot, draft: Draft): Draft {
  const isUnstored = (ref: ObjectRef): boolean => kindIdOf(ref) === Kind.RouteDesign && !base.find(ref);
  if (![...draft.objects.map(refOf), ...draft.deletions].some(isUnstored)) return draft;
  const objectsOf = (design: ObjectRef): ObjectRef[] => namesakesOf(base, design).filter(carriedDesign).map(refOf);

  const state = layDraft(base, draft);
  const compiled = new Map<KubeObject, KubeObject>();
  for (const design of draft.objects.filter((object) => isUnstored(refOf(object)))) {
    const compilation = compileDesign(state, design);
    if ('object' in compilation) compiled.set(design, compilation.object);
  }
  const replaced = new Set([...compiled.values()].map(keyOf));
  const objects = draft.objects.filter((one) => !replaced.has(keyOf(one))).map((one) => compiled.get(one) ?? one);
  const deletions = [
    ...draft.deletions.flatMap((ref) => (isUnstored(ref) && objectsOf(ref).length > 0 ? objectsOf(ref) : [ref])),
    ...[...compiled.keys()].flatMap((design) => objectsOf(refOf(design))),
  ];
  const written = new Set(objects.map(keyOf));
  return { objects, deletions: uniqueBy(deletions, keyOfRef).filter((ref) => !written.has(keyOfRef(ref))) };
}
