import { uniqueBy } from '../../../../common/collections.ts';
import { Field, type FieldPath, type Origin, valueAt } from '../../../../common/field.ts';
import { sameJson } from '../../../../common/json.ts';
import { isRecord, type KubeObject, keyOf, kindIdOf, namespaceOf, refOf } from '../../../../common/object.ts';
import type { Edit } from '../../../model/claim.ts';
import type { Controller } from '../../../model/controller.ts';
import type { Comparison } from '../../../model/effect.ts';
import { flaggerNamesOf } from '../../../model/kube/flagger-names.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { withProvenance } from '../../../model/provenance.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { isWorkload } from '../../workloads/workload-kinds.ts';
import { isOwnedBy } from './installation.ts';
import { predictionFor } from './prediction.ts';

const MADE_KINDS = [
  Kind.Deployment,
  Kind.DaemonSet,
  Kind.Service,
  Kind.VirtualService,
  Kind.DestinationRule,
  Kind.HttpRoute,
];

export const flaggerController: Controller = { generates: MADE_KINDS, reconcile, editsIn };

function reconcile(after: Snapshot, before: Snapshot): Snapshot {
  const written = after.list(Kind.FlaggerCanary).flatMap((canary) => writtenFor(canary, after, before));
  const garbage = before
    .list(Kind.FlaggerCanary)
    .filter((canary) => !after.find(refOf(canary)))
    .flatMap((canary) => garbageOf(canary, after));
  return after.edit(written, garbage.map(refOf));
}

function writtenFor(canary: KubeObject, after: Snapshot, before: Snapshot): KubeObject[] {
  const earlier = before.find(refOf(canary));
  const then = earlier ? predictionFor(before, earlier).objects : [];
  const isLive = !!earlier && hasBeenServed(before, earlier);
  // Flagger deletes nothing while the Canary stays, not even when its target goes.
  return uniqueBy([...predictionFor(after, canary).objects, ...then], keyOf).flatMap((child) => {
    const stored = after.find(refOf(child));
    const was = isLive ? then.find((it) => keyOf(it) === keyOf(child)) : undefined;
    if (was && sameJson(contentOf(was), contentOf(child))) return [];
    if (!stored) return child;
    if (was) return inPlaceOf(stored, child, withChanges(stored, contentOf(was), contentOf(child)));
    return isOwnedBy(canary, stored) || isWorkload(stored) ? [] : takenOver(stored, child);
  });
}

/** Whether it comes from a cluster, so that what Flagger has made of it is in view. */
function hasBeenServed(snapshot: Snapshot, canary: KubeObject): boolean {
  const primary = snapshot.get(Kind.Service, namespaceOf(canary), flaggerNamesOf(canary).primary);
  return canary.metadata.uid !== undefined || isOwnedBy(canary, primary);
}

/** What Flagger keeps up to date. A primary's replicas follow an autoscaler, and its target's are zero. */
function contentOf(child: KubeObject): unknown {
  if (isWorkload(child)) return { spec: { template: valueAt(child, ['spec', 'template']) } };
  const { labels = {}, annotations = {} } = child.metadata;
  return { metadata: { labels, annotations }, spec: child.spec };
}

/** `live` with only what differs between two predictions, so that its weights and its defaults stay. */
function withChanges(live: unknown, was: unknown, is: unknown): unknown {
  if (sameJson(was, is)) return live;
  if (!isRecord(live) || !isRecord(was) || !isRecord(is)) return is;
  const entries = Object.keys({ ...live, ...is }).map((key) => [key, withChanges(live[key], was[key], is[key])]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** Flagger overwrites a route that has the name of its own, and the selector and ports of such a Service. */
function takenOver(stored: KubeObject, child: KubeObject): KubeObject {
  const [old, made] = [Field.of(stored, 'spec'), Field.of(child, 'spec')];
  if (kindIdOf(child) !== Kind.Service) {
    const annotations = { ...stored.metadata.annotations, ...child.metadata.annotations };
    const metadata = { ...stored.metadata, ...(child.metadata.annotations && { annotations }) };
    return inPlaceOf(stored, child, { ...stored, metadata, spec: made.value });
  }
  const ports = made
    .at('ports')
    .items()
    .map((port) => {
      const namesake = old
        .at('ports')
        .items()
        .find((it) => it.at('name').value === port.at('name').value);
      const nodePort = namesake?.at('nodePort').number();
      return { ...port.record(), ...(nodePort && { nodePort }) };
    });
  return inPlaceOf(stored, child, { ...stored, spec: { ...old.record(), selector: made.at('selector').value, ports } });
}

/** A field that Flagger leaves as it is still leads to the stored object. */
function inPlaceOf(stored: KubeObject, child: KubeObject, content: unknown): KubeObject {
  const result = { ...(content as KubeObject) };
  const originOf = (path: FieldPath): Origin => ({
    object: path.length < 2 || sameJson(valueAt(stored, path), valueAt(result, path)) ? stored : child,
    path,
  });
  return withProvenance(result, { type: 'generated', from: stored, originOf, isOverwritten: true });
}

/** What goes with a deleted Canary. With `revertOnDeletion`, a Service that it took over is restored, which is not predicted. */
function garbageOf(canary: KubeObject, after: Snapshot): KubeObject[] {
  const namespace = namespaceOf(canary);
  const apex = after.get(Kind.Service, namespace, flaggerNamesOf(canary).apex);
  if (Field.of(canary, 'spec', 'revertOnDeletion').boolean() && apex && !isOwnedBy(canary, apex)) return [];
  return [...MADE_KINDS, Kind.Ingress]
    .flatMap((kind) => after.list(kind, namespace))
    .filter((it) => isOwnedBy(canary, it));
}

/** A primary only repeats its target, which is judged by itself. */
function editsIn({ before, after }: Comparison): Edit[] {
  const children = [before, after].flatMap((side) =>
    side.list(Kind.FlaggerCanary).flatMap((canary) => predictionFor(side, canary).objects),
  );
  return uniqueBy(children, keyOf)
    .filter((child) => !isWorkload(child))
    .map((child) => ({ before: before.find(refOf(child)), after: after.find(refOf(child)) }))
    .filter((edit) => !sameJson(edit.before, edit.after));
}
