import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import type { Backend, DryRun, FieldConflict, Write } from '../backends/backend.ts';
import { sameJson } from '../model/digest.ts';
import { Kind } from '../model/kinds.ts';
import { authoredPart, type KubeObject, keyOfRef, kindIdOf, type ObjectRef, refOf } from '../model/object.ts';
import { provenanceOf, withProvenance } from '../model/provenance.ts';
import { maskChangedSecrets, maskSecrets } from '../model/secrets.ts';
import { toYaml } from '../model/yaml.ts';

/** What happens to one object. */
export interface ObjectChange {
  readonly action: Write['action'] | 'NONE';
  readonly object: ObjectRef;
  readonly verdict: DryRun['outcome'];
  readonly reason?: string | undefined;
  readonly conflicts: readonly FieldConflict[];
  readonly file?: string | undefined;
  /** Text that may be shown. */
  readonly before: string;
  readonly after: string;
  /** The rest holds secrets, and stays on the server. */
  readonly write: Write | undefined;
  readonly current: KubeObject | undefined;
  readonly result: KubeObject | undefined;
}

/** Reads the stored object and tries the write. With no `wanted` object, it is a deletion. */
export async function planChange(backend: Backend, ref: ObjectRef, wanted?: KubeObject): Promise<ObjectChange> {
  const isDesign = kindIdOf(ref) === Kind.RouteDesign;
  const current = isDesign ? backend.snapshot().find(ref) : await backend.read(ref);
  const write = writeFor(current, wanted);
  const dryRun = write && (isDesign && !current ? UNCOMPILED_DESIGN : await backend.dryRun(write));
  const accepted = dryRun?.outcome === 'ACCEPTED' ? dryRun : undefined;
  const result = wanted && withProvenance(accepted?.object ?? wanted, provenanceOf(wanted));
  const isChange = write && !(current && result && sameJson(authoredPart(current), authoredPart(result)));
  return {
    action: isChange ? write.action : 'NONE',
    object: wanted ? refOf(wanted) : ref,
    verdict: dryRun?.outcome ?? 'ACCEPTED',
    reason: dryRun?.outcome === 'ACCEPTED' ? undefined : dryRun?.reason,
    conflicts: accepted?.conflicts ?? [],
    file: accepted?.file?.name,
    before: accepted?.file?.before ?? shownText(current),
    after: accepted?.file?.after ?? shownText(result, current),
    write: isChange ? write : undefined,
    current,
    result,
  };
}

export function diffOf({ action, object, file, before, after }: ObjectChange): string {
  if (action === 'NONE' || before === after) return '';
  const name = file ?? keyOfRef(object).replace('//', '/');
  const [from, to] = [before ? `a/${name}` : '/dev/null', after ? `b/${name}` : '/dev/null'];
  return createTwoFilesPatch(from, to, before, after, undefined, undefined, {
    context: 3,
    headerOptions: FILE_HEADERS_ONLY,
  });
}

const UNCOMPILED_DESIGN: DryRun = { outcome: 'REJECTED', reason: 'The design does not compile; its findings say why.' };

function writeFor(current: KubeObject | undefined, object: KubeObject | undefined): Write | undefined {
  if (!object) return current && { action: 'DELETE', current };
  return current ? { action: 'UPDATE', object, current } : { action: 'CREATE', object };
}

function shownText(object: KubeObject | undefined, earlier?: KubeObject): string {
  if (!object) return '';
  return toYaml(earlier ? maskChangedSecrets(authoredPart(object), earlier) : maskSecrets(authoredPart(object)));
}
