import { Field } from '../../../../common/field.ts';
import { describeObject, type KubeObject, keyOf, keyOfRef, kindIdOf } from '../../../../common/object.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { applicationsIn } from '../oam/applications.ts';
import { readTypedReference } from '../oam/definitions.ts';
import { controllersAbove, templateOfWorkload } from '../ownership.ts';
import { desiredReplicas, isBatchWorkload } from '../workload-kinds.ts';
import { freshMetadata, type Offer, offer } from './offer.ts';

const TARGET_CPU_PERCENT = 80;
const GROWTH = 3;

export function autoscalerOffer(snapshot: Snapshot, workload: KubeObject): Offer {
  const refuse = (reason: string): Offer => offer('AUTOSCALER', workload, 'Autoscaler', reason);
  const { apiVersion, kind, metadata } = workload;
  if (isBatchWorkload(workload) || kind === 'DaemonSet') return refuse(`A ${kind} has no replica count to scale.`);
  const existing = snapshot.list(Kind.HorizontalPodAutoscaler, metadata.namespace).find((autoscaler) => {
    const target = readTypedReference(Field.of(autoscaler, 'spec', 'scaleTargetRef'));
    return target && keyOfRef(target) === keyOf(workload);
  });
  if (existing) return refuse(`${describeObject(existing)} scales it already, and two would work against each other.`);
  const scaler = manualScalerOf(snapshot, workload);
  if (scaler) return refuse(`${scaler} sets its replicas, and would undo what an autoscaler does. Remove that first.`);
  const minReplicas = Math.max(desiredReplicas(workload) ?? 1, 1);
  const maxReplicas = minReplicas * GROWTH;
  const target = { type: 'Utilization', averageUtilization: TARGET_CPU_PERCENT };
  const autoscaler = {
    apiVersion: 'autoscaling/v2',
    kind: 'HorizontalPodAutoscaler',
    metadata: freshMetadata(snapshot, [Kind.HorizontalPodAutoscaler], workload),
    spec: {
      scaleTargetRef: { apiVersion, kind, name: metadata.name },
      minReplicas,
      maxReplicas,
      metrics: [{ type: 'Resource', resource: { name: 'cpu', target } }],
    },
  };
  const description = `Keeps ${minReplicas} to ${maxReplicas} replicas, at ${TARGET_CPU_PERCENT}% of the CPU that they request.`;
  const caveat = requestsCpu(snapshot, workload) ? '' : ' It works only once every container requests CPU.';
  return offer('AUTOSCALER', workload, 'Autoscaler', `${description}${caveat}`, [autoscaler]);
}

/** The OAM trait that fixes the replicas, in words. It may be one that no runtime has made yet. */
function manualScalerOf(snapshot: Snapshot, workload: KubeObject): string | undefined {
  const keys = [workload, ...controllersAbove(snapshot, workload)].map(keyOf);
  const components = applicationsIn(snapshot)
    .flatMap((application) => application.components)
    .filter(({ members }) => members.some(({ object }) => keys.includes(keyOf(object))));
  const aimed = snapshot.list(Kind.OamManualScalerTrait, workload.metadata.namespace).filter((trait) => {
    const target = readTypedReference(Field.of(trait, 'spec', 'workloadRef'));
    return target && keys.includes(keyOfRef(target));
  });
  const trait = [...aimed, ...components.flatMap(({ members }) => members.map(({ object }) => object))].find(
    (object) => kindIdOf(object) === Kind.OamManualScalerTrait,
  );
  if (trait) return describeObject(trait);
  const scaled = components.find(({ entry }) =>
    entry?.field
      .at('traits')
      .items()
      .some((each) => each.at('type').text() === 'scaler'),
  );
  return scaled && `The scaler trait of the component ${scaled.name}`;
}

/** A limit without a request counts as that request. */
function requestsCpu(snapshot: Snapshot, workload: KubeObject): boolean {
  const containers = templateOfWorkload(snapshot, workload)?.spec.at('containers').items() ?? [];
  return containers.every((container) =>
    ['requests', 'limits'].some((key) => container.at('resources', key, 'cpu').exists),
  );
}
