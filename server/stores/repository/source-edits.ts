// Turns a write to a rendered object into edits of the files that it came from. Each is a guess until rendering confirms it.
import { posix } from 'node:path';
import { groupBy } from '../../../common/collections.ts';
import { UserError } from '../../../common/errors.ts';
import { type FieldPath, formatPath, valueAt, withValueAt } from '../../../common/field.ts';
import { sameJson } from '../../../common/json.ts';
import { describeObject, isRecord, type KubeObject, keyOf } from '../../../common/object.ts';
import { patchYaml } from '../../../common/yaml/patch.ts';
import { parseYaml } from '../../../common/yaml/read.ts';
import { fileStemFor, textOfNew } from '../../model/manifests/new-file.ts';
import { isSopsEncrypted } from '../../model/manifests/not-objects.ts';
import { locate, type Place, placeOf, withProvenance } from '../../model/provenance.ts';
import { textWithout } from '../folder/file-edits.ts';
import type { Part } from '../rendering/deploy.ts';
import { type File, isUnder, pathFrom, relativeTo, textOf, writtenIn } from '../rendering/files.ts';
import { listIn } from '../rendering/kustomize.ts';
import { KUSTOMIZATION_NAMES, kustomizationIn } from '../rendering/kustomize-inputs.ts';
import type { Write } from '../store.ts';
import type { Rendering } from './rendering.ts';

/** The new text of each file, by path; empty for one that goes. The file that matters most is first. */
export type Edits = Map<string, string>;

export function editsFor(write: Write, rendering: Rendering): Edits {
  if (write.action === 'CREATE') return creation(write.object, rendering);
  return write.action === 'DELETE'
    ? deletion(write.current, rendering)
    : update(write.current, write.object, rendering);
}

/** Says where to make by hand a change that could not be written. */
export function byHand(object: KubeObject, path: FieldPath, why: string): UserError {
  const location = locate({ object, path });
  const advice = location ? ` Change ${location.file}:${location.line} by hand.` : '';
  return new UserError('REJECTED', `${describeObject(object)} is rendered, and ${why}.${advice}`);
}

/** Where two values differ. A list that changes its length differs as a whole. */
export function differingPaths(a: unknown, b: unknown, path: FieldPath = []): FieldPath[] {
  if (isRecord(a) && isRecord(b))
    return Object.keys({ ...a, ...b }).flatMap((key) => differingPaths(a[key], b[key], [...path, key]));
  if (Array.isArray(a) && Array.isArray(b) && a.length === b.length)
    return a.flatMap((item, index) => differingPaths(item, b[index], [...path, index]));
  return sameJson(a, b) ? [] : [path];
}

function documentValue({ document }: Place): unknown {
  return valueAt(parseYaml(document), ['value']);
}

function fileAt({ document }: Place, { repository }: Rendering): File | undefined {
  return [...repository.files.byPath.values()].find(({ name }) => name === document.file);
}

function update(current: KubeObject, wanted: KubeObject, rendering: Rendering): Edits {
  const changes = differingPaths(current, wanted).map((path) => {
    const [old, place] = [valueAt(current, path), placeOf({ object: current, path })];
    const file = place && fileAt(place, rendering);
    const written = place && documentValue(place);
    if (
      !place ||
      !file ||
      !place.document.text ||
      isSopsEncrypted(written) ||
      !sameJson(valueAt(written, place.path), old)
    )
      throw byHand(current, path, `${formatPath(path)} does not stand in a file as it is`);
    return { file, place, value: valueAt(wanted, path) };
  });
  return new Map(
    [...groupBy(changes, ({ file }) => file)].map(([file, inFile]) => {
      // From the end, so that the offsets of the earlier documents hold.
      const documents = [...groupBy(inFile, ({ place }) => place.document.offset)].sort(([a], [b]) => b - a);
      const text = documents.reduce((whole, [offset, own]) => {
        const { place } = own[0] as (typeof own)[number];
        const value = own.reduce((result, it) => withValueAt(result, it.place.path, it.value), documentValue(place));
        return (
          whole.slice(0, offset) +
          patchYaml(place.document.text, value) +
          whole.slice(offset + place.document.text.length)
        );
      }, textOf(file));
      return [file.path, text];
    }),
  );
}

function deletion(current: KubeObject, rendering: Rendering): Edits {
  const place = placeOf({ object: current, path: [] });
  const file = place && fileAt(place, rendering);
  if (!place || !file || valueAt(documentValue(place), [...place.path, 'kind']) !== current.kind)
    throw byHand(current, [], 'has no manifest of its own');
  const text = textWithout(textOf(file), withProvenance({ ...current }, { type: 'text', ...place }));
  const read = new Set(rendering.parts.flatMap(({ ledger }) => [...ledger.files]));
  const listings = [...read].filter(({ path }) => text === '' && KUSTOMIZATION_NAMES.includes(posix.basename(path)));
  const unlisted = listings.flatMap((listing) =>
    withResources(listing, (entries) =>
      entries.filter((entry) => pathFrom(posix.dirname(listing.path), `${entry}`) !== file.path),
    ),
  );
  return new Map([[file.path, text], ...unlisted]);
}

function withResources(kustomization: File, change: (entries: unknown[]) => unknown[]): [string, string][] {
  const value = writtenIn(kustomization)[0]?.value;
  const entries = listIn(valueAt(value, ['resources']));
  const changed = change(entries);
  return changed.length === entries.length
    ? []
    : [[kustomization.path, patchYaml(textOf(kustomization), withValueAt(value, ['resources'], changed))]];
}

function creation(object: KubeObject, rendering: Rendering): Edits {
  const { files } = rendering.repository;
  if (rendering.parts.some(({ objects }) => objects.some((other) => keyOf(other) === keyOf(object))))
    throw new UserError('STALE_PLAN', `${describeObject(object)} already exists.`);
  const folder = folderFor(object, rendering);
  if (folder === undefined)
    throw new UserError(
      'REJECTED',
      `${describeObject(object)} has no folder of manifests to go into. Add it to the chart by hand.`,
    );
  const stem = posix.join(folder, fileStemFor(object));
  let path = `${stem}.yaml`;
  for (let attempt = 2; files.has(path); attempt += 1) path = `${stem}-${attempt}.yaml`;
  const listing = files.get(kustomizationIn(files, folder) ?? '');
  return new Map([
    [path, textOfNew(object)],
    ...(listing ? withResources(listing, (entries) => [...entries, relativeTo(folder, path)]) : []),
  ]);
}

/** The top folder of the part that has most of its namespace, since a base would hand it to other environments too. */
function folderFor({ metadata }: KubeObject, { parts, environment, repository }: Rendering): string | undefined {
  if (environment.type === 'MANIFESTS') {
    const own = posix.join(repository.scope, environment.name);
    return repository.files.isFolder(own) && isUnder(environment.root, own) ? own : environment.root;
  }
  const weightOf = ({ objects }: Part): number =>
    objects.filter((other) => other.metadata.namespace === metadata.namespace).length;
  const withFolder = parts.filter(({ ledger, obstacle }) => ledger.folder !== undefined && !obstacle);
  return withFolder.toSorted((a, b) => weightOf(b) - weightOf(a))[0]?.ledger.folder;
}
