// The changed files of a repository that no environment has read.
import { posix } from 'node:path';
import { kindIdOf } from '../../../common/object.ts';
import { counted, listed, sortedUnique } from '../../../common/text.ts';
import type { Gap } from '../../model/gap.ts';
import { bearingOf } from '../../model/kube/known-kinds.ts';
import { isToolSettings } from '../../model/manifests/tool-settings.ts';
import { isReadName, PROGRAM_NAME } from '../folder/walk.ts';
import { type File, relativeTo, textOf } from '../rendering/files.ts';
import { KUSTOMIZATION_NAMES } from '../rendering/kustomize-inputs.ts';
import { digestOrReason } from '../rendering/ledger.ts';
import { manifestsInFile } from '../rendering/output.ts';
import type { Rendering } from './rendering.ts';
import { type Repository, type Revisions, searchedFiles } from './repository.ts';

interface Change {
  readonly name: string;
  readonly versions: readonly { readonly file: File; readonly side: Repository }[];
}

export function changedFiles({ old, proposed }: Revisions): Change[] {
  const [before, after] = [old, proposed].map((side) => {
    const files = searchedFiles({ ...side, isExcluded: () => false }).filter(({ path }) =>
      isReadName(posix.basename(path)),
    );
    return new Map(files.map((file) => [relativeTo(side.scope, file.path), { file, side }]));
  }) as [Map<string, Change['versions'][number]>, Map<string, Change['versions'][number]>];
  return sortedUnique([...before.keys(), ...after.keys()]).flatMap((name) => {
    const [was, is] = [before.get(name), after.get(name)];
    const isSame = was && is && (was.file === is.file || digestOrReason(was.file) === digestOrReason(is.file));
    return isSame ? [] : { name, versions: [is ?? [], was ?? []].flat() };
  });
}

function isExcluded({ versions }: Change): boolean {
  return versions.every(({ file, side }) => side.isExcluded(file.path));
}

export function exclusionNotes(changes: readonly Change[]): string[] {
  const names = changes.filter(isExcluded).map(({ name }) => name);
  return names.length > 0 ? [`Exclusions leave out ${counted(names.length, 'changed file')}: ${listed(names)}.`] : [];
}

/** Something that we have not found may deploy them, so they keep the verdict from the all-clear. */
export function undeployedGaps(changes: readonly Change[], renderings: readonly Rendering[]): Gap[] {
  const read = new Set(renderings.flatMap(({ allParts }) => allParts.flatMap(({ ledger }) => [...ledger.files])));
  const isRead = ({ versions }: Change): boolean => versions.some(({ file }) => read.has(file));
  const undeployed = changes.filter(
    (change) => !isRead(change) && !isExcluded(change) && change.versions.some(({ file }) => mayBearOnTraffic(file)),
  );
  if (undeployed.length === 0) return [];
  const names = listed(undeployed.map(({ name }) => name));
  return [
    {
      cause: 'NOT_READ',
      file: undeployed[0]?.versions[0]?.file.name,
      reason: `No environment that was found deploys ${names}, so the change to ${undeployed.length > 1 ? 'them' : 'it'} was not compared.`,
      remedy: 'List it in a kustomization, or add its environment or an exclusion to .signalbox.yaml.',
    },
  ];
}

function mayBearOnTraffic(file: File): boolean {
  const name = posix.basename(file.path);
  if (isToolSettings(name)) return false;
  if (PROGRAM_NAME.test(name) || KUSTOMIZATION_NAMES.includes(name) || /^values|^helmfile/.test(name)) return true;
  if (!textOf(file).includes('apiVersion')) return false;
  const { objects, unread } = manifestsInFile(file);
  return (
    objects.some((object) => bearingOf(kindIdOf(object)) !== 'HARMLESS') ||
    unread.some(({ text }) => /^metadata:/m.test(text))
  );
}
