import { UserError } from '../../common/errors.ts';
import { type KubeObject, keyOf, refOf } from '../../common/object.ts';
import { fileOf } from '../model/provenance.ts';
import type { Store } from '../stores/store.ts';
import { merged } from './change.ts';
import type { PlanInput } from './plan.ts';
import { afterWrites, type State } from './state.ts';

/** The names of the files whose objects are merged. A file's own choice wins over the draft's. */
export function filesToMerge(
  files: readonly { readonly name: string; readonly merge?: boolean | null }[],
  byDefault: boolean | null | undefined,
): ReadonlySet<string> {
  const names = new Set(files.filter(({ merge }) => merge ?? byDefault).map(({ name }) => name));
  const twin = files.find(({ name, merge }) => !(merge ?? byDefault) && names.has(name));
  if (twin) throw new UserError('BAD_INPUT', `Two files are named "${twin.name}", and only one is merged. Rename one.`);
  return names;
}

/** Features see the merged objects. `writes` stay as written, since a plan merges again into what it has just read. */
export async function withMerges(store: Store, state: State, files: ReadonlySet<string>): Promise<PlanInput> {
  if (files.size === 0 || !store.merge) return state;
  const { base, writes } = state;
  const merges = new Set(writes.objects.filter((object) => files.has(fileOf(object) ?? '')).map(keyOf));
  const objects: KubeObject[] = [];
  for (const object of writes.objects) {
    // The Snapshot has dropped the last-applied annotation, so the object is read afresh.
    const current = merges.has(keyOf(object)) && base.find(refOf(object)) && (await store.read(refOf(object)));
    objects.push(current ? await merged(store, current, object) : object);
  }
  return { ...state, merges, snapshot: afterWrites(base, { ...writes, objects }) };
}
