// The router sends to pods, so a Route's port is the name of a Service's port, or the number of the pods'.

import { Field } from '../../../../../common/field.ts';
import type { KubeObject } from '../../../../../common/object.ts';
import type { Edit } from '../../../../model/claim.ts';
import type { Comparison } from '../../../../model/effect.ts';
import { Kind } from '../../../../model/kube/kinds.ts';
import { isAbsent } from '../../../../model/snapshot/presence.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import { targetPortOn } from '../../../mesh/ports.ts';
import { reachOf } from '../../../workloads/services.ts';
import { podTemplateOf } from '../../../workloads/templates.ts';
import { lacksEndpoints } from '../../table/backing.ts';
import { protocolsServedAt } from '../../table/port-protocols.ts';
import type { Action, Destination, Rule } from '../../table/types.ts';
import { type Route, readRoute } from './route.ts';

export function serviceOf(snapshot: Snapshot, { target }: Destination): KubeObject | undefined {
  return target.type === 'service' ? snapshot.get(Kind.Service, target.namespace, target.name) : undefined;
}

export function portsOf(service: KubeObject): Field[] {
  return Field.of(service, 'spec', 'ports')
    .items()
    .filter((it) => (it.at('protocol').text() ?? 'TCP') === 'TCP');
}

/** With no port named, requests are spread over them all. */
export function portsUsed(snapshot: Snapshot, route: KubeObject, service: KubeObject): Field[] {
  const wanted = Field.of(route, 'spec', 'port', 'targetPort');
  const all = portsOf(service);
  if (!wanted.exists) return all;
  if (wanted.text() !== undefined) return all.filter((it) => it.at('name').text() === wanted.value);
  const named = all.filter((it) => it.at('targetPort').text());
  const templates = named.length > 0 ? reachOf(snapshot, service).map(({ workload }) => podTemplateOf(workload)) : [];
  const leading = all.filter((port) => [undefined, ...templates].some((it) => targetPortOn(it, port) === wanted.value));
  // The number behind a named target is on pods, which may not be in view.
  return (leading.length > 0 || templates.length > 0 ? leading : named).slice(0, 1);
}

/** A backend that cannot be used is left out, and the others take its share. */
export function actionOf(snapshot: Snapshot, { object, destinations: written }: Route): Action {
  const causes: string[] = [];
  const destinations = written.flatMap((destination): Destination[] => {
    const { target, weight } = destination;
    if (target.type !== 'service') return [];
    const { namespace, name } = target;
    const service = serviceOf(snapshot, destination);
    if (!service && !isAbsent(snapshot, Kind.Service, namespace, name)) return [destination];
    const ports = service ? portsUsed(snapshot, object, service) : [];
    if (ports.length === 0) {
      const wanted = Field.of(object, 'spec', 'port', 'targetPort').value ?? 'for TCP';
      causes.push(`Service ${namespace}/${name} ${service ? `has no target port ${wanted}` : 'does not exist'}.`);
    }
    return ports.map((port) => ({ ...destination, port: port.at('port').number(), weight: weight / ports.length }));
  });
  if (destinations.length === 0) return { type: 'respond', status: 503, reason: causes.join(' ') };
  const hasPods = ({ target }: Destination): boolean =>
    target.type === 'service' && !lacksEndpoints(snapshot, target.namespace, target.name);
  const ready = written.length > 1 ? destinations.filter(hasPods) : [];
  return { type: 'forward', destinations: ready.some(({ weight }) => weight > 0) ? ready : destinations };
}

/** For the checks of every kind. A port that leads nowhere has a finding of its own. */
export function rulesAsRead(snapshot: Snapshot, route: KubeObject): Rule[] {
  const { rule, destinations } = readRoute(route);
  const backendRefs = destinations.flatMap((it) => (serviceOf(snapshot, it) ? [] : it));
  return [{ ...rule, backendRefs }];
}

/** For an edit that starts or stops TLS to the pods. It completes "…, and". */
export function doubtAboutTls({ before, after }: Edit, { after: snapshot }: Comparison): string | undefined {
  const sendsTls = (route: KubeObject): boolean =>
    ['reencrypt', 'passthrough'].includes(readRoute(route).termination ?? '');
  if (!before || !after || sendsTls(before) === sendsTls(after)) return undefined;
  const protocol = sendsTls(after) ? 'HTTPS' : 'HTTP';
  const isServed = (destination: Destination): boolean => {
    const service = serviceOf(snapshot, destination);
    const ports = service ? portsUsed(snapshot, after, service) : [destination.port];
    return ports.every((port) => protocolsServedAt(port).includes(protocol));
  };
  return readRoute(after).destinations.every(isServed)
    ? undefined
    : `its pods would get ${protocol} on a port whose name, appProtocol and number do not say that it serves that`;
}
