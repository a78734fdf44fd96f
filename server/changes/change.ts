import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import type { FieldPath } from '../../common/field.ts';
import { sameJson } from '../../common/json.ts';
import { authoredPart, type KubeObject, kindIdOf, type ObjectRef, pathOfRef, refOf } from '../../common/object.ts';
import { toYaml } from '../../common/yaml/read.ts';
import { requireHeap } from '../model/heap.ts';
import { hasStandInName } from '../model/kube/generate-name.ts';
import { Kind } from '../model/kube/kinds.ts';
import { isGenerated, provenanceOf, withProvenance } from '../model/provenance.ts';
import { maskChangedSecrets, maskSecrets } from '../model/secrets/secrets.ts';
import type { FileLayout } from '../stores/file-layout.ts';
import type { DryRun, FieldConflict, FileTexts, Store, Write } from '../stores/store.ts';

/** REPLACE and MERGE are a draft's choice. VERBATIM is for what the history kept, and is otherwise a replacement. */
export type WriteMode = 'REPLACE' | 'MERGE' | 'VERBATIM';

/** What happens to one object. */
export interface ObjectChange {
  readonly action: Write['action'] | 'NONE';
  readonly object: ObjectRef;
  readonly verdict: DryRun['outcome'];
  readonly reason?: string | undefined;
  readonly conflicts: readonly FieldConflict[];
  readonly file?: string | undefined;
  readonly manualStep?: string | undefined;
  readonly serverWarnings?: readonly string[] | undefined;
  /** What a replacement takes away by leaving it out. */
  readonly dropped?: readonly FieldPath[] | undefined;
  readonly layout?: FileLayout | undefined;
  /** Text that may be shown. */
  readonly before: string;
  readonly after: string;
  /** The rest holds secrets, and stays on the server. With NONE, a write only notes the manifest as last applied. */
  readonly write: Write | undefined;
  readonly current: KubeObject | undefined;
  readonly wanted: KubeObject | undefined;
  readonly result: KubeObject | undefined;
  /** Changes whenever `current` is edited. Unlike a hash, it reveals nothing of a secret. */
  readonly revision?: string | number | undefined;
}

/** Of a longer file, such as a dump, only the object is shown. */
const MAX_SHOWN_FILE_LENGTH = 200_000;

const UNCOMPILED_DESIGN: DryRun = { outcome: 'REJECTED', reason: 'The design does not compile; its findings say why.' };

const UNNAMED: DryRun = {
  outcome: 'REJECTED',
  reason: 'It has only a generateName, so it cannot be applied. Give it a name, or use kubectl create.',
};

/** Reads the stored object and tries the write. With no `wanted` object, it is a deletion. */
export async function planChange(
  store: Store,
  ref: ObjectRef,
  wanted?: KubeObject,
  mode: WriteMode = 'REPLACE',
): Promise<ObjectChange> {
  requireHeap();
  const isDesign = kindIdOf(ref) === Kind.RouteDesign;
  const current = isDesign ? store.snapshot().find(ref) : await store.read(ref);
  const object = wanted && mode === 'MERGE' && !isDesign ? await merged(store, current, wanted) : wanted;
  const write = writeFor(current, object, mode !== 'REPLACE');
  const dryRun = write && (refusalOf(write) ?? (await dryRunOf(store, write)));
  const accepted = dryRun?.outcome === 'ACCEPTED' ? dryRun : undefined;
  const result = object && withProvenance(accepted?.object ?? object, provenanceOf(object));
  const isChange = write && !(current && result && sameJson(authoredPart(current), authoredPart(result)));
  const isNoted = current && accepted?.object && store.rules.sameLastApplied?.(current, accepted.object) === false;
  const isReplaced = mode === 'REPLACE' && isChange && current && wanted && result && !isGenerated(wanted);
  return {
    action: isChange ? write.action : 'NONE',
    object: wanted ? refOf(wanted) : ref,
    verdict: dryRun?.outcome ?? 'ACCEPTED',
    reason: dryRun?.outcome === 'ACCEPTED' ? undefined : dryRun?.reason,
    conflicts: accepted?.conflicts ?? [],
    file: accepted?.file?.name,
    manualStep: accepted?.manualStep,
    serverWarnings: accepted?.warnings,
    dropped: isReplaced ? store.rules.droppedFields?.(current, wanted, result) : undefined,
    layout: accepted?.layout,
    ...shownTexts(current, result, accepted?.file),
    write: isChange || isNoted ? write : undefined,
    current,
    wanted,
    result,
    revision: accepted?.file?.modifiedAt ?? current?.metadata.generation ?? current?.metadata.resourceVersion,
  };
}

export async function merged(store: Store, current: KubeObject | undefined, manifest: KubeObject): Promise<KubeObject> {
  return store.merge ? withProvenance(await store.merge(current, manifest), provenanceOf(manifest)) : manifest;
}

async function dryRunOf(store: Store, write: Write): Promise<DryRun> {
  return store.writer ? store.writer.dryRun(write) : { outcome: 'UNVERIFIED', reason: store.identity.readOnly };
}

function refusalOf(write: Write): DryRun | undefined {
  if (write.action !== 'CREATE') return undefined;
  if (kindIdOf(write.object) === Kind.RouteDesign) return UNCOMPILED_DESIGN;
  // Undo may restore a document that has only a generateName.
  const provenance = provenanceOf(write.object);
  const isUndo = provenance?.type === 'text' && provenance.isRestored;
  return hasStandInName(write.object) && !isUndo ? UNNAMED : undefined;
}

/** A difference between two sets of files. It gets no dry run, as it is never applied. */
export function unsentChange(write: Write): ObjectChange {
  const current = write.action === 'CREATE' ? undefined : write.current;
  const wanted = write.action === 'DELETE' ? undefined : write.object;
  const object = refOf(write.action === 'DELETE' ? write.current : write.object);
  const texts = shownTexts(current, wanted);
  return {
    action: write.action,
    object,
    verdict: 'UNVERIFIED',
    conflicts: [],
    ...texts,
    write,
    current,
    wanted,
    result: wanted,
  };
}

export function diffOf({
  action,
  object,
  file,
  before,
  after,
}: Pick<ObjectChange, 'action' | 'object' | 'file' | 'before' | 'after'>): string {
  if (action === 'NONE' || before === after) return '';
  return unifiedDiff({ name: file ?? pathOfRef(object), before, after });
}

/** With no `diff --git` line, so that `git apply` takes its paths from the current folder and not the repository's top. */
export function unifiedDiff({ name, before, after }: FileTexts, context = 3): string {
  const [from, to] = [before ? `a/${name}` : '/dev/null', after ? `b/${name}` : '/dev/null'];
  return createTwoFilesPatch(from, to, before, after, undefined, undefined, {
    context,
    headerOptions: FILE_HEADERS_ONLY,
  });
}

export function writeFor(
  current: KubeObject | undefined,
  object: KubeObject | undefined,
  isVerbatim = false,
): Write | undefined {
  if (!object) return current && { action: 'DELETE', current };
  return current ? { action: 'UPDATE', object, current, isVerbatim } : { action: 'CREATE', object, isVerbatim };
}

export function shownTexts(
  current: KubeObject | undefined,
  result: KubeObject | undefined,
  file?: FileTexts,
): Pick<ObjectChange, 'before' | 'after'> {
  const authored = result && authoredPart(result);
  const marked = authored && maskChangedSecrets(authored, current);
  // In a masked file, a changed password would not show.
  const changesSecret = authored && !sameJson(marked, maskSecrets(authored));
  if (file && !changesSecret && file.before.length <= MAX_SHOWN_FILE_LENGTH)
    return { before: file.before, after: file.after };
  return { before: current ? toYaml(maskSecrets(authoredPart(current))) : '', after: marked ? toYaml(marked) : '' };
}
