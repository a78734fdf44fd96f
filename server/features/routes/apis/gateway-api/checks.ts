import { groupBy } from '../../../../../common/collections.ts';
import { Field } from '../../../../../common/field.ts';
import { describeObject, type KubeObject, namespacedName } from '../../../../../common/object.ts';
import { didYouMean, listed } from '../../../../../common/text.ts';
import type { ObjectCheck } from '../../../../model/checks.ts';
import type { Finding } from '../../../../model/findings.ts';
import { fixBySetting } from '../../../../model/fixes.ts';
import { overlap } from '../../../../model/kube/hosts.ts';
import { Kind } from '../../../../model/kube/kinds.ts';
import { isAbsent, isKeptElsewhere } from '../../../../model/snapshot/presence.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import { report } from '../../catalogue.ts';
import { regexFault } from '../../regex.ts';
import { nameOf } from '../../wording.ts';
import { missingGateway } from '../missing-gateway.ts';
import {
  admissionOf,
  GATEWAY_API_GROUP,
  hostnamesOf,
  type Listener,
  listenersOf,
  namesListener,
  type ParentRef,
  parentRefsOf,
} from './attachment.ts';
import { admissionOfSet, gatewayNamed, gatewayOf, gatewaysOf, LISTENING_KINDS, listenersAt } from './gateways.ts';
import { type Implementation, runs } from './implementation.ts';

const SERVICE_WITHOUT_GROUP = `Service.${GATEWAY_API_GROUP}`;

/** Each parentRef of a route finds a listener that admits the route and takes one of its hosts. */
export function checkAttachment(snapshot: Snapshot, route: KubeObject): Finding[] {
  const parents = parentRefsOf(route).filter(({ kind }) => LISTENING_KINDS.includes(kind));
  return [...groupBy(parents, ({ kind, namespace, name }) => `${kind} ${namespace}/${name}`).values()].flatMap(
    (refs) => {
      const { kind, namespace, name, origin } = refs[0] as ParentRef;
      const holder = snapshot.get(kind, namespace, name);
      if (!holder)
        return isAbsent(snapshot, kind, namespace, name)
          ? [missingGateway(snapshot, kind, origin, `${namespace}/${name}`)]
          : [];
      const usable = listenersOf(holder).filter(
        (listener) =>
          refs.some((ref) => namesListener(ref, listener)) &&
          admissionOf(snapshot, listener, route).state !== 'refused',
      );
      return [...refs.flatMap((ref) => checkParent(snapshot, holder, ref)), ...checkHosts(route, holder, usable)];
    },
  );
}

/** Each Service that a route is to steer exists, and has the port that is asked for. */
export function checkParentServices(snapshot: Snapshot, route: KubeObject): Finding[] {
  return parentRefsOf(route).flatMap((ref) => {
    const fault = faultOfParentService(snapshot, ref);
    if (!fault) return [];
    const subject = [`${ref.namespace}/${ref.name}`, ref.sectionName, ref.port].filter(Boolean).join(' ');
    const message = `${nameOf(route)} steers no calls to Service ${ref.namespace}/${ref.name}: ${fault}`;
    const fixes =
      ref.kind === SERVICE_WITHOUT_GROUP
        ? fixBySetting('Name the core group', 'Attaches it to the Service.', [ref.origin.at('group'), ''])
        : [];
    return [report('route/parent-service-not-found', ref.origin, { subject, message, fixes })];
  });
}

function faultOfParentService(snapshot: Snapshot, ref: ParentRef): string | undefined {
  const { kind, namespace, name } = ref;
  if (kind === SERVICE_WITHOUT_GROUP)
    return `its parentRef needs \`group: ""\`, since the default is ${GATEWAY_API_GROUP}.`;
  if (kind !== Kind.Service) return undefined;
  const service = snapshot.get(kind, namespace, name);
  if (!service) {
    if (!isAbsent(snapshot, kind, namespace, name) || isKeptElsewhere(snapshot, kind, namespace, name))
      return undefined;
    const names = snapshot.list(kind, namespace).map(({ metadata }) => metadata.name);
    return `that Service does not exist.${didYouMean(name, names)}`;
  }
  const ports = Field.of(service, 'spec', 'ports')
    .items()
    .map((it) => ({ name: it.at('name').text() ?? '', port: it.at('port').number() ?? 0 }));
  if (ports.length === 0 || ports.some((it) => namesListener(ref, it))) return undefined;
  const wanted = [ref.port, ref.sectionName && `named ${ref.sectionName}`].filter(Boolean).join(' ');
  const has = listed(ports.map((it) => (it.name ? `${it.name} (${it.port})` : `${it.port}`)));
  return `it asks for a port ${wanted}, but the Service has ${has}.`;
}

/** A ListenerSet's Gateway exists and takes it, and no listener of either loses its port to another. */
export function checkListeners(snapshot: Snapshot, holder: KubeObject): Finding[] {
  const name = gatewayOf(holder);
  const [gateway, parentRef] = [gatewayNamed(snapshot, name), Field.of(holder, 'spec', 'parentRef')];
  if (!gateway) {
    const [namespace = '', short = ''] = name.split('/');
    return isAbsent(snapshot, Kind.Gateway, namespace, short)
      ? [missingGateway(snapshot, Kind.Gateway, parentRef, name)]
      : [];
  }
  const admission = holder === gateway ? undefined : admissionOfSet(snapshot, gateway, holder);
  if (admission?.state === 'refused') {
    const message = `${nameOf(holder)} and its routes serve nothing: Gateway ${name} ${admission.reason}.`;
    const related = [Field.of(gateway, 'spec', 'allowedListeners')];
    return [report('route/listener-set-not-allowed', parentRef, { subject: name, message, related })];
  }
  return listenersAt(snapshot, name).flatMap(({ origin, name: own, port, conflict }) => {
    if (!conflict || origin.object !== holder) return [];
    const rival =
      conflict.origin.object === holder ? conflict.name : `${conflict.name} of ${nameOf(conflict.origin.object)}`;
    const why = [origin.at('protocol').text(), conflict.protocol].includes('TCP')
      ? 'a TCP listener needs a port to itself'
      : 'both have the same protocol and hostname';
    const message = `The listener ${own} of ${nameOf(holder)} serves nothing: it shares port ${port} with ${rival}, and ${why}.`;
    return [report('route/listener-conflict', origin, { subject: own, message, related: [conflict.origin] })];
  });
}

function checkParent(snapshot: Snapshot, holder: KubeObject, ref: ParentRef): Finding[] {
  const listeners = listenersOf(holder);
  const { origin, sectionName, port } = ref;
  const subject = [namespacedName(holder), sectionName, port].filter(Boolean).join(' ');
  const named = listeners.filter((listener) => namesListener(ref, listener));
  if (named.length === 0) {
    const wanted = [sectionName && ` named ${sectionName}`, port && ` on port ${port}`].filter(Boolean).join('');
    const has = listed(listeners.map((listener) => `${listener.name} (${listener.port})`)) || 'none';
    const message = `${nameOf(origin.object)} asks for a listener${wanted}, but ${describeObject(holder)} has ${has}.`;
    return [report('route/listener-not-found', origin, { subject, message })];
  }
  const refusals = named.flatMap((listener) => {
    const admission = admissionOf(snapshot, listener, origin.object);
    return admission.state === 'refused' ? [`its listener ${listener.name} ${admission.reason}`] : [];
  });
  if (refusals.length < named.length) return [];
  const message = `${nameOf(origin.object)} cannot attach to ${describeObject(holder)}: ${listed(refusals, 'and', 3)}.`;
  return [report('route/not-allowed-by-listener', origin, { subject, message, related: named.map((it) => it.origin) })];
}

function checkHosts(route: KubeObject, holder: KubeObject, usable: readonly Listener[]): Finding[] {
  const hosts = hostnamesOf(route);
  if (usable.length === 0 || usable.some(({ hostname }) => hosts.some((host) => overlap(hostname, host)))) return [];
  const offered = listed([...new Set(usable.map(({ hostname }) => hostname))]);
  return [
    report('route/host-not-in-gateway', Field.of(route, 'spec', 'hostnames'), {
      subject: namespacedName(holder),
      message: `${nameOf(route)} serves ${listed(hosts)}, but its listeners on ${describeObject(holder)} take only ${offered}.`,
      related: usable.map(({ origin }) => origin.at('hostname')),
    }),
  ];
}

/** Only where the controller is known, since the specification leaves the dialect open. */
export function regexCheckFor(implementations: readonly Implementation[]): ObjectCheck {
  return (snapshot, route) => {
    const patterns = Field.of(route, 'spec', 'rules')
      .items()
      .flatMap((rule) => rule.at('matches').items())
      .flatMap((match) => [
        match.at('path'),
        match.at('method'),
        ...match.at('headers').items(),
        ...match.at('queryParams').items(),
      ])
      .filter((test) => test.at('type').text() === 'RegularExpression')
      .flatMap((test) => ['value', 'service', 'method'].map((key) => test.at(key)));
    const gateways = patterns.length > 0 ? gatewaysOf(snapshot, route) : [];
    const effect = implementations.find((it) =>
      gateways.some((gateway) => runs(snapshot, gateway, it)),
    )?.onInvalidRegex;
    return effect ? patterns.flatMap((pattern) => invalidRegex(pattern, effect)) : [];
  };
}

/** `effect` completes "so …". */
export function invalidRegex(field: Field, effect: string): Finding[] {
  const pattern = field.text() ?? '';
  const fault = regexFault(pattern);
  const message = `The regex \`${pattern}\` in ${nameOf(field.object)} is not RE2 (${fault}), so ${effect}.`;
  return fault ? [report('route/invalid-regex', field, { subject: pattern, message })] : [];
}
