import { kindIdOf } from '../../common/object.ts';
import { counted } from '../../common/text.ts';
import { isAnalysed } from '../features/index.ts';
import { bearingOf } from '../model/kube/known-kinds.ts';
import { asWritten, fileOf, isGenerated } from '../model/provenance.ts';
import type { Snapshot } from '../model/snapshot/snapshot.ts';

/** How much of the input an answer rests on. */
export interface AmountRead {
  readonly objects: number;
  /** The files that those objects are in. None on a cluster. */
  readonly files: number;
  /** Of the objects, those of a kind that could bear on traffic and that no feature analyses. */
  readonly notAnalysed: number;
  /** Further files that could make or alter an object, and were not read or rendered. */
  readonly unreadFiles: number;
  /** Definitions that lost to a later one of the same object. */
  readonly otherDefinitions: number;
}

export function amountRead(snapshot: Snapshot): AmountRead {
  const objects = snapshot.kinds().flatMap((kind) =>
    snapshot
      .list(kind)
      .map(asWritten)
      .filter((object) => !isGenerated(object)),
  );
  const others = snapshot.otherDefinitions();
  return {
    objects: objects.length,
    files: new Set(objects.flatMap((object) => fileOf(object) ?? [])).size,
    notAnalysed: objects.map(kindIdOf).filter((kind) => !isAnalysed(kind) && bearingOf(kind) !== 'HARMLESS').length,
    unreadFiles: new Set(snapshot.unreadFiles().map(({ file }) => file)).size,
    otherDefinitions: others.length,
  };
}

/** `412 objects in 96 files; 7 not analysed; 3 files not read or rendered`. */
export function describeAmount({ objects, files, notAnalysed, unreadFiles }: AmountRead): string {
  const parts = [
    counted(objects, 'object') + (files > 0 ? ` in ${counted(files, 'file')}` : ''),
    notAnalysed > 0 && `${notAnalysed.toLocaleString('en')} not analysed`,
    unreadFiles > 0 && `${counted(unreadFiles, 'file')} not read or rendered`,
  ];
  return parts.filter(Boolean).join('; ');
}
