// Plain folders that define the same objects are meant for different clusters.
import { posix } from 'node:path';
import { groupBy } from '../../../common/collections.ts';
import { keyOf } from '../../../common/object.ts';
import { sortedUnique } from '../../../common/text.ts';
import { splitDocuments } from '../../../common/yaml/read.ts';
import { hasStandInName } from '../../model/kube/generate-name.ts';
import { type File, relativeTo, textOf } from '../rendering/files.ts';
import { manifestsInFile } from '../rendering/output.ts';

export function isManifest(file: File): boolean {
  return /\.(ya?ml|json)$/i.test(file.path) && textOf(file).includes('apiVersion');
}

/** Of the subfolders where the manifests first branch, those that share an object with another. */
export function rivalFolders(manifests: readonly File[], scope: string): string[] {
  let folder = scope;
  for (;;) {
    const branchOf = ({ path }: File): string =>
      posix.join(folder, /^[^/]+(?=\/)/.exec(relativeTo(folder, path))?.[0] ?? '.');
    const branches = groupBy(manifests, branchOf);
    const subfolders = [...branches.keys()].filter((it) => it !== folder);
    if (subfolders.length > 1) {
      const below = manifests.filter((file) => branchOf(file) !== folder);
      // A large folder takes seconds to parse, so only the files that seem to share an object are.
      const suspects = sharing(below, branchOf, roughKeysIn);
      return sortedUnique(sharing(suspects, branchOf, keysIn).map(branchOf));
    }
    if (!subfolders[0] || branches.size > 1) return [];
    folder = subfolders[0];
  }
}

function sharing(files: readonly File[], branchOf: (file: File) => string, keysOf: (file: File) => string[]): File[] {
  const holders = groupBy(
    files.flatMap((file) => keysOf(file).map((key) => ({ key, file }))),
    ({ key }) => key,
  );
  const shared = [...holders.values()].filter(
    (places) => places.length > 1 && new Set(places.map(({ file }) => branchOf(file))).size > 1,
  );
  return [...new Set(shared.flat().map(({ file }) => file))];
}

function keysIn(file: File): string[] {
  return manifestsInFile(file)
    .objects.filter((object) => object.kind !== 'Namespace' && !hasStandInName(object))
    .map(keyOf);
}

function roughKeysIn(file: File): string[] {
  return splitDocuments('', textOf(file)).flatMap(({ text }) => {
    const kind = /^kind: *["']?(\w+)/m.exec(text)?.[1];
    if (!kind || kind.endsWith('List')) return text.includes('apiVersion') ? [''] : [];
    const metadata = /^metadata:.*(\r?\n[ #].*)*/m.exec(text)?.[0] ?? '';
    const indent = /\n( +)\w/.exec(metadata)?.[1] ?? '';
    const textAt = (key: string): string =>
      new RegExp(`(?:^${indent}|^metadata: *\\{(?:.*, *)?)${key}: *["']?([\\w.:-]+)`, 'm').exec(metadata)?.[1] ?? '';
    return `${kind} ${textAt('namespace')} ${textAt('name')}`;
  });
}
