import { Field } from '../../../../common/field.ts';
import { describeObject, type KubeObject, keyOf, keyOfRef } from '../../../../common/object.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { readTypedReference } from '../oam/definitions.ts';
import { templateOfWorkload } from '../ownership.ts';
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

/** A limit without a request counts as that request. */
function requestsCpu(snapshot: Snapshot, workload: KubeObject): boolean {
  const containers = templateOfWorkload(snapshot, workload)?.spec.at('containers').items() ?? [];
  return containers.every((container) =>
    ['requests', 'limits'].some((key) => container.at('resources', key, 'cpu').exists),
  );
}
