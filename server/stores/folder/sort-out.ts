import type { contentsOf } from './contents.ts';
import { kustomizeNamespaces } from './kustomization.ts';
import { reasonsToPassOver } from './other-files.ts';
import type { ReadFiles } from './read-paths.ts';
import type { SourceFile } from './source-file.ts';

/**
 * Tells manifests from templates, patches and values, as in a folder, for files that are not read from one. Like a file
 * that is named on the command line, the one called `alwaysRead` is meant to hold objects, and is never passed over.
 */
export function sortOut(
  files: readonly SourceFile[],
  alwaysRead?: string,
): Omit<ReadFiles, 'snapshot'> & { tree: Parameters<typeof contentsOf>[0] } {
  const reasonInFolder = reasonsToPassOver(files);
  const reasonFor: typeof reasonInFolder = (file) => (file.name === alwaysRead ? undefined : reasonInFolder(file));
  const manifests = files.filter((file) => !reasonFor(file));
  const others = files.flatMap((file) => {
    const reason = reasonFor(file);
    return reason ? { file: file.name, text: file.text, ...reason } : [];
  });
  const unread = others.flatMap(({ file, text, isData, ...reason }) => {
    // Text without a single key is not data. It may be a manifest that is encrypted whole.
    const why = reason.why ?? (isData && !text.includes(':') ? 'UNREADABLE' : undefined);
    return why ? { file, text, why } : [];
  });
  return {
    tree: { manifests, unread, namespaces: kustomizeNamespaces(files), problems: [] },
    files: manifests.map(({ name }) => name),
    data: others.flatMap(({ file, isData }) => (isData ? file : [])),
    passedOver: others,
  };
}
