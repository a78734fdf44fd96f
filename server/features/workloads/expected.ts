import { type KubeObject, kindIdOf, type Labels, namespaceOf } from '../../../common/object.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { derive } from '../../model/snapshot/derive.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { matchesTemplate } from './generated-keys.ts';
import { predictedWorkloads } from './oam/applications.ts';
import { findController, topLevelWorkloads } from './ownership.ts';
import { serviceSelectorOf } from './services.ts';
import { podTemplateOf } from './templates.ts';

/** An object that will have pods, though the workload that runs them is not among our objects, as in a folder. */
interface ExpectedPods {
  readonly owner: KubeObject;
  readonly labels: Labels;
}

const expectedPodsIn = derive((snapshot: Snapshot, namespace: string): ExpectedPods[] => {
  const managers = new Set(topLevelWorkloads(snapshot, namespace).map((each) => findController(snapshot, each)));
  const owners = [
    ...predictedWorkloads(snapshot, namespace),
    ...[Kind.KnativeRevision, Kind.OamContainerizedWorkload].flatMap((kind) => snapshot.list(kind, namespace)),
  ].filter((owner) => !managers.has(owner));
  const hasRevisions = snapshot.list(Kind.KnativeRevision, namespace).length > 0;
  return [...owners, ...(hasRevisions ? [] : snapshot.list(Kind.KnativeService, namespace))].map((owner) => ({
    owner,
    labels: expectedLabelsOf(owner),
  }));
});

function expectedLabelsOf(owner: KubeObject): Labels {
  const { name, uid = '', labels = {} } = owner.metadata;
  const written = podTemplateOf(owner)?.labels ?? {};
  switch (kindIdOf(owner)) {
    case Kind.KnativeService:
      return { ...labels, ...written, 'serving.knative.dev/service': name, 'serving.knative.dev/configuration': name };
    case Kind.KnativeRevision:
      return { app: name, ...written, 'serving.knative.dev/revision': name, 'serving.knative.dev/revisionUID': uid };
    case Kind.OamContainerizedWorkload:
      return labels;
    default:
      return written;
  }
}

/** Of the pods of a Revision, or of a Knative Service's next or newest one. Unless it is set, `app` is the Revision's name. */
export function knativePodLabelsOf(snapshot: Snapshot, owner: KubeObject): Labels {
  const own = expectedLabelsOf(owner);
  if (kindIdOf(owner) === Kind.KnativeRevision) return { ...owner.metadata.labels, ...own };
  const { name } = owner.metadata;
  const newest = snapshot
    .list(Kind.KnativeRevision, namespaceOf(owner))
    .findLast(({ metadata }) => metadata.labels?.['serving.knative.dev/service'] === name);
  const revision =
    podTemplateOf(owner)?.field.at('metadata', 'name').text() ?? newest?.metadata.name ?? `${name}-00001`;
  return { app: revision, 'serving.knative.dev/revision': revision, ...own };
}

/** The OAM workloads and Knative objects whose pods a Service will select once their controllers have made them. */
export function expectedOwnersOf(snapshot: Snapshot, service: KubeObject): KubeObject[] {
  const selector = serviceSelectorOf(service);
  if (!selector) return [];
  return expectedPodsIn(snapshot, namespaceOf(service))
    .filter(({ labels }) => matchesTemplate(selector, labels))
    .map(({ owner }) => owner);
}
