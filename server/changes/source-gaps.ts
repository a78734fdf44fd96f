// What of a cluster or folder an answer could not see. Each cause is one gap, however many kinds or files it has.

import type { KindId } from '../../common/object.ts';
import { counted, listed, sortedUnique } from '../../common/text.ts';
import { WATCHED_KINDS } from '../features/index.ts';
import type { Gap } from '../model/gap.ts';
import { Kind } from '../model/kube/kinds.ts';
import type { Coverage } from '../model/snapshot/coverage.ts';
import type { Snapshot } from '../model/snapshot/snapshot.ts';
import type { Store, SyncStatus } from '../stores/store.ts';
import { repetitionGaps } from './amount-read.ts';

const PARTIAL: Gap = {
  cause: 'NOT_READ',
  reason: 'The files are only part of a cluster, so what they lack is unknown.',
  remedy: 'Read all of the files, or the cluster, without --partial.',
};

/** With no store, the Snapshot was read from files. */
export function sourceGapsOf(snapshot: Snapshot, store?: Pick<Store, 'identity' | 'status'>): Gap[] {
  if (store?.identity.type !== 'CLUSTER') {
    return [
      ...(snapshot.coverage(Kind.Service) === 'NOT_READ' ? [PARTIAL] : []),
      ...unreadableFiles(snapshot),
      ...unrenderedFiles(snapshot),
      ...repetitionGaps(snapshot),
    ];
  }
  const status = store.status();
  return [
    ...outOfDateGaps(snapshot, status),
    ...gapOf(kindsWith('FORBIDDEN', snapshot, status), (kinds) => ({
      reason: `These credentials may not list ${kinds} across the cluster.`,
      remedy: 'Ask for the right to list them.',
    })),
    ...gapOf(kindsWith('NOT_READ', snapshot, status), (kinds) => ({
      reason: `Signalbox could not list ${kinds}.`,
      remedy: "See that the cluster can serve them, and that Signalbox's own account may list and watch them.",
    })),
  ];
}

/** Where both sides of a diff have a gap with the same remedy, that of the proposed side stands for both. */
export function sourceGapsOfSides(old: Snapshot, proposed: Snapshot): Gap[] {
  const gaps = sourceGapsOf(proposed);
  const onlyOld = sourceGapsOf(old).filter(({ remedy }) => !gaps.some((gap) => gap.remedy === remedy));
  return [...gaps, ...onlyOld];
}

/** The gaps that will close by themselves. Until then anything may have changed, so no plan is known to be safe. */
export function outOfDateGaps(snapshot: Snapshot, status?: SyncStatus): Gap[] {
  const since = status?.staleSince ? ` since ${status.staleSince}` : '';
  return [
    ...gapOf(kindsWith('STALE', snapshot, status), (kinds) => ({
      reason: `The connection to the cluster is lost${since}, so what is known of ${kinds} may be out of date.`,
      remedy: 'Ask again when it is back.',
    })),
    ...gapOf(kindsWith('LOADING', snapshot, status), (kinds) => ({
      reason: `Signalbox is still loading ${kinds}.`,
      remedy: 'Ask again in a moment.',
    })),
  ];
}

/** It asks the Snapshot, as the status may have moved on since that was taken. */
function kindsWith(coverage: Coverage, snapshot: Snapshot, status: SyncStatus | undefined): KindId[] {
  const held = new Set(snapshot.kinds());
  const watched = [...WATCHED_KINDS, ...(status?.kinds.map(({ kind }) => kind) ?? held)];
  const has = (kind: KindId): boolean => {
    const everywhere = snapshot.coverage(kind);
    if (everywhere === coverage || everywhere !== 'FORBIDDEN') return everywhere === coverage;
    return snapshot.namespacesWith(kind).some((namespace) => snapshot.coverage(kind, namespace) === coverage);
  };
  // Secrets are never read across the cluster. The kinds that have objects make the better examples.
  return sortedUnique(watched)
    .filter((kind) => kind !== Kind.Secret && has(kind))
    .sort((a, b) => Number(held.has(b)) - Number(held.has(a)));
}

function gapOf(kinds: readonly KindId[], describe: (kinds: string) => Pick<Gap, 'reason' | 'remedy'>): Gap[] {
  if (kinds.length === 0) return [];
  return [{ cause: 'NOT_READ', ...describe(`${counted(kinds.length, 'kind')} (${listed(kinds)})`) }];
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
      reason: `What ${counted(files.length, 'file')} (${listed(files)}) would make or alter is left out.`,
      remedy: '`signalbox check` says why. Give Signalbox the rendered manifests.',
      file: files.length === 1 ? files[0] : undefined,
    },
  ];
}
