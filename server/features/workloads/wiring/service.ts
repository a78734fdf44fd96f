import { uniqueBy } from '../../../../common/collections.ts';
import type { JsonRecord, KubeObject, Labels } from '../../../../common/object.ts';
import { namespaceOf } from '../../../../common/object.ts';
import { counted, listed } from '../../../../common/text.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { formatLabels } from '../../../model/kube/selector.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { templateOfWorkload } from '../ownership.ts';
import { revisionsOf } from '../revisions.ts';
import { seesAllPods, servicesInFrontOf } from '../services.ts';
import { declaredPorts } from '../templates.ts';
import { isBatchWorkload } from '../workload-kinds.ts';
import { chooseLabels } from './choose-labels.ts';
import { freshMetadata, type Offer, offer } from './offer.ts';

const ASSUMED_PORT = 80;

export function serviceOffer(snapshot: Snapshot, workload: KubeObject): Offer {
  const choice = chooseLabels(snapshot, workload);
  if ('obstacle' in choice) return offer('SERVICE', workload, 'Service', choice.obstacle);
  const exclusive = seesAllPods(snapshot, namespaceOf(workload))
    ? 'no other pod has these labels'
    : 'not all other pods could be read, so some may have these labels too';
  const description = `Selects ${formatLabels(choice.labels)}: ${exclusive}, and they outlast a rollout.`;
  const existing = servicesInFrontOf(snapshot, workload).map(({ metadata }) => metadata.name);
  const already = existing.length > 0 ? ` The pods are already behind ${listed(existing)}.` : '';
  const service = serviceFor(snapshot, workload, choice.labels);
  return offer('SERVICE', workload, 'Service', `${description}${portCaveat(snapshot, workload)}${already}`, [service]);
}

export function pinnedServiceOffers(snapshot: Snapshot, workload: KubeObject): Offer[] {
  const choice = chooseLabels(snapshot, workload);
  if ('obstacle' in choice || isBatchWorkload(workload)) return [];
  return revisionsOf(snapshot, workload).flatMap(({ label, pods }) => {
    if (!label) return [];
    const ending = label.value
      .slice(-10)
      .toLowerCase()
      .replace(/[^a-z0-9]+/g, '-')
      .replace(/^-/, '');
    const service = serviceFor(snapshot, workload, { ...choice.labels, [label.key]: label.value }, `-${ending}`);
    const description = `Also selects ${label.key}=${label.value}, so it reaches the ${counted(pods.length, 'pod')} of this revision only, and none once a rollout has replaced them. Use it to try one revision, not for lasting traffic.`;
    return offer('PINNED_SERVICE', workload, `Service pinned to ${label.value}`, description, [service]);
  });
}

function serviceFor(snapshot: Snapshot, workload: KubeObject, selector: Labels, suffix?: string): KubeObject {
  const ports = servicePorts(snapshot, workload);
  return {
    apiVersion: 'v1',
    kind: 'Service',
    metadata: freshMetadata(snapshot, [Kind.Service, Kind.KnativeService], workload, suffix),
    spec: { selector, ports: ports.length > 0 ? ports : [{ name: 'http', port: ASSUMED_PORT }] },
  };
}

/** A port is targeted by its name where it has one, which lets a later revision move it. */
function servicePorts(snapshot: Snapshot, workload: KubeObject): JsonRecord[] {
  const template = templateOfWorkload(snapshot, workload);
  const ports = uniqueBy(template ? declaredPorts(template) : [], ({ port, protocol }) => `${port}/${protocol}`);
  return ports.map(({ name, port, protocol }, index) => {
    const ownName = ports.findIndex((other) => other.name === name) === index ? name : undefined;
    return {
      name: ownName || `port-${port}${protocol === 'TCP' ? '' : `-${protocol.toLowerCase()}`}`,
      port,
      targetPort: ownName || port,
      ...(protocol !== 'TCP' && { protocol }),
    };
  });
}

function portCaveat(snapshot: Snapshot, workload: KubeObject): string {
  return servicePorts(snapshot, workload).length > 0 ? '' : ` The pods declare no port, so ${ASSUMED_PORT} is a guess.`;
}
