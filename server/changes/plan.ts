import type { Backend } from '../backends/backend.ts';
import { withGenerated } from '../features/routes/generated.ts';
import { digestOf } from '../model/digest.ts';
import { layDraft } from '../model/draft.ts';
import { authoredPart, type KubeObject, refOf } from '../model/object.ts';
import { maskSecrets } from '../model/secrets.ts';
import type { Snapshot } from '../model/snapshot.ts';
import { type ObjectChange, planChange } from './change.ts';
import { compareFindings, type FindingChanges } from './findings.ts';
import type { State } from './state.ts';

/** Effects are the same questions asked of `before` and `after`. */
export interface Comparison {
  readonly before: Snapshot;
  readonly after: Snapshot;
}

export interface Plan extends Comparison {
  readonly id: string;
  readonly changes: readonly ObjectChange[];
  readonly findings: FindingChanges;
}

export async function makePlan(backend: Backend, { base, writes }: State): Promise<Plan> {
  const changes: ObjectChange[] = [];
  for (const object of writes.objects) changes.push(await planChange(backend, refOf(object), object));
  for (const ref of writes.deletions) changes.push(await planChange(backend, ref));

  const objects = changes.flatMap(({ action, result }) => (action !== 'NONE' && result ? [result] : []));
  const before = withGenerated(base);
  const after = withGenerated(layDraft(base, { objects, deletions: writes.deletions }));
  const id = digestOf([
    backend.identity.address,
    writes.objects.map((object) => maskSecrets(authoredPart(object))),
    writes.deletions,
    changes.map(({ current }) => current && fingerprintOf(current)),
  ]);
  return { id, changes, findings: compareFindings(before, after), before, after };
}

/** Leaves out status, so that a controller's write does not make a plan stale, and secrets, as ids are shown. */
function fingerprintOf(object: KubeObject): unknown {
  const authored = authoredPart(object);
  const masked = maskSecrets(authored);
  const { uid, generation, resourceVersion } = object.metadata;
  return [uid, masked, masked === authored ? null : (generation ?? resourceVersion)];
}
