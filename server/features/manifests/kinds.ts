import { Field } from '../../../common/field.ts';
import { describeObject, groupOf, type KindId, kindIdOf } from '../../../common/object.ts';
import type { Finding } from '../../model/findings.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { kindDefinedBy } from '../../model/kube/scope.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { report } from './catalogue.ts';
import { slipFor } from './spelling.ts';

/** Real kinds that are spelt nearly like one that we model. */
const LOOKALIKES = ['UDPRoute.gateway.networking.k8s.io'];
const KNOWN_KINDS: readonly KindId[] = [...Object.values(Kind), ...LOOKALIKES];

/** By `apiVersion kind`: the release that removed it, and its successor. */
const REMOVED = new Map<string, readonly [release: string, successor: string]>([
  ...['extensions/v1beta1', 'apps/v1beta1', 'apps/v1beta2'].flatMap((version) =>
    ['Deployment', 'DaemonSet', 'ReplicaSet', 'StatefulSet'].map(
      (kind) => [`${version} ${kind}`, ['1.16', 'apps/v1']] as const,
    ),
  ),
  ['extensions/v1beta1 Ingress', ['1.22', 'networking.k8s.io/v1']],
  ['networking.k8s.io/v1beta1 Ingress', ['1.22', 'networking.k8s.io/v1']],
  ['networking.k8s.io/v1beta1 IngressClass', ['1.22', 'networking.k8s.io/v1']],
  ['batch/v1beta1 CronJob', ['1.25', 'batch/v1']],
  ['discovery.k8s.io/v1beta1 EndpointSlice', ['1.25', 'discovery.k8s.io/v1']],
  ['autoscaling/v2beta1 HorizontalPodAutoscaler', ['1.25', 'autoscaling/v2']],
  ['autoscaling/v2beta2 HorizontalPodAutoscaler', ['1.26', 'autoscaling/v2']],
]);

export function misspeltKinds(snapshot: Snapshot): Finding[] {
  const defined = new Set(snapshot.list(Kind.CustomResourceDefinition).map(kindDefinedBy));
  const unknown = snapshot.kinds().filter((kind) => !KNOWN_KINDS.includes(kind) && !defined.has(kind));
  return unknown.flatMap((kind) =>
    snapshot.list(kind).flatMap((object) => {
      // One with a uid has been accepted by a cluster.
      const slip = object.metadata.uid ? undefined : slipIn(object.kind, groupOf(object.apiVersion));
      if (!slip) return [];
      const message = `${object.apiVersion} has no kind "${object.kind}". ${slip.hint}`;
      return report('manifest/unknown-kind', Field.of(object, slip.field), { message });
    }),
  );
}

function slipIn(kind: string, group: string): { field: string; hint: string } | undefined {
  const known = KNOWN_KINDS.map((id) => ({ kind: id.split('.')[0] ?? id, group: id.split('.').slice(1).join('.') }));
  const meantKind = slipFor(
    kind,
    known.filter((other) => other.group === group).map((other) => other.kind),
  );
  if (meantKind) return { field: 'kind', hint: `Did you mean "${meantKind}"?` };
  const groups = known.filter((other) => other.kind === kind).map((other) => other.group);
  const meantGroup = group === '' ? groups[0] : slipFor(group, groups);
  return meantGroup ? { field: 'apiVersion', hint: `Did you mean the API group "${meantGroup}"?` } : undefined;
}

const KINDS_WITH_REMOVED_VERSIONS = new Set(
  [...REMOVED.keys()]
    .map((key) => key.split(' '))
    .map(([apiVersion = '', kind = '']) => kindIdOf({ apiVersion, kind })),
);

export function checkApiVersions(snapshot: Snapshot): Finding[] {
  return [...KINDS_WITH_REMOVED_VERSIONS]
    .flatMap((kind) => snapshot.list(kind))
    .flatMap((object) => {
      const [release, successor] = REMOVED.get(`${object.apiVersion} ${object.kind}`) ?? [];
      if (!release) return [];
      const unread = KNOWN_KINDS.includes(kindIdOf(object))
        ? ''
        : ' Until then, Signalbox leaves it out of its analyses.';
      const message = `${describeObject(object)} uses ${object.apiVersion}, which Kubernetes ${release} removed. Convert it to ${successor}.${unread}`;
      return report('manifest/removed-api', Field.of(object, 'apiVersion'), { message });
    });
}
