import { groupBy } from '../../../../../common/collections.ts';
import { Field } from '../../../../../common/field.ts';
import type { KubeObject } from '../../../../../common/object.ts';
import { listed } from '../../../../../common/text.ts';
import type { Finding } from '../../../../model/findings.ts';
import { overlap } from '../../../../model/kube/hosts.ts';
import { Kind } from '../../../../model/kube/kinds.ts';
import { isAbsent } from '../../../../model/snapshot/presence.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import { report } from '../../catalogue.ts';
import { nameOf } from '../../wording.ts';
import { missingGateway } from '../missing-gateway.ts';
import {
  admissionOf,
  hostnamesOf,
  type Listener,
  listenersOf,
  namesListener,
  type ParentRef,
  parentRefsOf,
} from './attachment.ts';

/** Each parentRef of an HTTPRoute finds a listener that admits the route and takes one of its hosts. */
export function checkAttachment(snapshot: Snapshot, route: KubeObject): Finding[] {
  const parents = parentRefsOf(route).filter(({ kind }) => kind === Kind.Gateway);
  return [...groupBy(parents, ({ namespace, name }) => `${namespace}/${name}`)].flatMap(([name, refs]) => {
    const first = refs[0] as ParentRef;
    const gateway = snapshot.get(Kind.Gateway, first.namespace, first.name);
    if (!gateway) {
      const isMissing = isAbsent(snapshot, Kind.Gateway, first.namespace, first.name);
      return isMissing ? [missingGateway(snapshot, Kind.Gateway, first.origin, name)] : [];
    }
    const listeners = listenersOf(gateway);
    const usable = listeners.filter(
      (listener) =>
        refs.some((ref) => namesListener(ref, listener)) && admissionOf(snapshot, listener, route).state !== 'refused',
    );
    return [...refs.flatMap((ref) => checkParent(snapshot, name, ref, listeners)), ...checkHosts(route, name, usable)];
  });
}

function checkParent(snapshot: Snapshot, gateway: string, ref: ParentRef, listeners: readonly Listener[]): Finding[] {
  const { origin, sectionName, port } = ref;
  const subject = [gateway, sectionName, port].filter(Boolean).join(' ');
  const named = listeners.filter((listener) => namesListener(ref, listener));
  if (named.length === 0) {
    const wanted = [sectionName && ` named ${sectionName}`, port && ` on port ${port}`].filter(Boolean).join('');
    const has = listed(listeners.map((listener) => `${listener.name} (${listener.port})`)) || 'none';
    const message = `${nameOf(origin.object)} asks for a listener${wanted}, but Gateway ${gateway} has ${has}.`;
    return [report('route/listener-not-found', origin, { subject, message })];
  }
  const refusals = named.flatMap((listener) => {
    const admission = admissionOf(snapshot, listener, origin.object);
    return admission.state === 'refused' ? [`its listener ${listener.name} ${admission.reason}`] : [];
  });
  if (refusals.length < named.length) return [];
  const message = `${nameOf(origin.object)} cannot attach to Gateway ${gateway}: ${listed(refusals, 'and', 3)}.`;
  return [report('route/not-allowed-by-listener', origin, { subject, message, related: named.map((it) => it.origin) })];
}

function checkHosts(route: KubeObject, gateway: string, usable: readonly Listener[]): Finding[] {
  const hosts = hostnamesOf(route);
  if (usable.length === 0 || usable.some(({ hostname }) => hosts.some((host) => overlap(hostname, host)))) return [];
  const offered = listed([...new Set(usable.map(({ hostname }) => hostname))]);
  return [
    report('route/host-not-in-gateway', Field.of(route, 'spec', 'hostnames'), {
      subject: gateway,
      message: `${nameOf(route)} serves ${listed(hosts)}, but its listeners on Gateway ${gateway} take only ${offered}.`,
      related: usable.map(({ origin }) => origin.at('hostname')),
    }),
  ];
}
