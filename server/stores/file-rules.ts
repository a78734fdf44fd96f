import { groupBy } from '../../common/collections.ts';
import { describeObject } from '../../common/object.ts';
import { counted, listed, sortedUnique } from '../../common/text.ts';
import type { Gap } from '../model/gap.ts';
import { Kind } from '../model/kube/kinds.ts';
import { withProvenance } from '../model/provenance.ts';
import type { Snapshot } from '../model/snapshot/snapshot.ts';
import { withLayout } from './file-layout.ts';
import type { StoreRules, SyncStatus } from './store.ts';

/** For any store of manifests. No controller acts on them, and deleting one deletes no other. */
export const FILE_RULES: StoreRules = {
  hasAccessControl: false,
  gaps: (snapshot, status) => [...lostFolder(status), ...fileGaps(snapshot)],
  // In a dump, status and the like are part of the user's file.
  backupOf: (object) => object,
  restored: ({ before, source, layout }) =>
    withProvenance(
      withLayout({ ...before }, layout),
      source && { type: 'text', document: source, path: [], isRestored: true },
    ),
};

const PARTIAL: Gap = {
  cause: 'NOT_READ',
  reason: 'The files are only part of a cluster, so what they lack is unknown.',
  remedy: 'Read all of the files, or the cluster, without --partial.',
};

/** Each cause is one gap, however many files it affects. */
export function fileGaps(snapshot: Snapshot): Gap[] {
  return [
    // An environment whose root is not rendered is unknown as a whole, and has a gap that says why.
    ...(snapshot.coverage(Kind.Service) === 'NOT_READ' && snapshot.renderGaps().every(({ object }) => object)
      ? [PARTIAL]
      : []),
    ...snapshot.renderGaps().map(({ fails, ...gap }) => gap),
    ...unreadableFiles(snapshot),
    ...unrenderedFiles(snapshot),
    ...repetitionGaps(snapshot),
  ];
}

function lostFolder({ phase, message, staleSince }: SyncStatus): Gap[] {
  if (phase !== 'STALE') return [];
  const reason = `${message} This is what it held until ${staleSince}.`;
  return [{ cause: 'NOT_READ', reason, remedy: 'Ask again when it is back.' }];
}

function unreadableFiles(snapshot: Snapshot): Gap[] {
  const problems = snapshot.problems();
  if (problems.length === 0) return [];
  const files = sortedUnique(problems.flatMap(({ location }) => location?.file ?? []));
  const what = files.length > 0 ? `${counted(files.length, 'file')} (${listed(files)})` : 'the input';
  return [
    {
      cause: 'NOT_READ',
      reason: `Some or all of ${what} could not be read.`,
      remedy: '`signalbox check` lists the problems.',
      file: files.length === 1 ? files[0] : undefined,
    },
  ];
}

function unrenderedFiles(snapshot: Snapshot): Gap[] {
  const faulty = new Set(snapshot.problems().map(({ location }) => location?.file));
  const files = sortedUnique(snapshot.unreadFiles().flatMap(({ file }) => (faulty.has(file) ? [] : file)));
  if (files.length === 0) return [];
  return [
    {
      cause: 'NOT_RENDERED',
      reason: `The analysis leaves out ${counted(files.length, 'file')} that may make or alter objects: ${listed(files)}.`,
      remedy: 'Give Signalbox the rendered manifests, or pass over what is not deployed with --exclude.',
      file: files.length === 1 ? files[0] : undefined,
    },
  ];
}

/** One gap for all the objects that are defined more than once, if there are any. */
export function repetitionGaps(snapshot: Snapshot): Gap[] {
  const firsts = [...groupBy(snapshot.otherDefinitions(), ({ key }) => key).values()].flatMap(([first]) => first ?? []);
  if (firsts.length === 0) return [];
  const example = firsts[0] && describeObject(firsts[0].object);
  const used = listed(sortedUnique(firsts.map(({ usedFile }) => usedFile)), 'and', 2);
  const subject =
    firsts.length === 1 ? `${example} is` : `${counted(firsts.length, 'object')}, such as ${example}, are`;
  return [
    {
      cause: 'NOT_READ',
      reason: `${subject} defined more than once. Only the last definition is read, from ${used}.`,
      remedy: "Read one environment's folder at a time, or leave the others out with --exclude.",
    },
  ];
}
