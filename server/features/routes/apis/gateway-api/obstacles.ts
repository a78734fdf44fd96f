import { Field } from '../../../../../common/field.ts';
import {
  controllerOf,
  describeObject,
  type KubeObject,
  namespacedName,
  namespaceOf,
  refOf,
} from '../../../../../common/object.ts';
import { Kind, kindIn } from '../../../../model/kube/kinds.ts';
import { hasPlaceholder } from '../../../../model/kube/placeholders.ts';
import { isChangedByDraft } from '../../../../model/snapshot/draft.ts';
import { mayBePlacedElsewhere } from '../../../../model/snapshot/presence.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import { certificateReasons, reasonAt } from '../../table/reasons.ts';
import type { BackendRef, DeliveryReason, HostTable, Row, Target } from '../../table/types.ts';
import { whyUnread } from '../../table/unread.ts';
import { isGranted } from './attachment.ts';
import { controllerNameOf, ENVOY_GATEWAY } from './gateways.ts';

export function obstaclesAtListener(
  snapshot: Snapshot,
  { listener, entry, scheme }: HostTable,
  { owner, rule }: Row,
): DeliveryReason[] {
  const tls = listener && Field.of(listener.object, ...listener.path, 'tls');
  const references =
    tls && scheme !== 'http' && tls.at('mode').text() !== 'Passthrough' ? tls.at('certificateRefs').items() : [];
  const certificates = references.map((reference) => certificateAt(snapshot, reference));
  return [
    ...refusalsOf(snapshot, owner, listener ? namespacedName(listener.object) : entry.gateway),
    // One certificate that loads is enough to start TLS.
    ...(certificates.every((reasons) => reasons.length > 0) ? certificates.flat() : []),
    // A share that is known to fail is in the table as such.
    ...rule.backendRefs
      .flatMap((ref) => externalNameAt(snapshot, ref, entry.gateway))
      .filter(({ status }) => status !== 'BLOCKED'),
  ];
}

/** What a Gateway's controller says of a route as it is now. A refusal of an older generation proves nothing. */
export function refusalsOf(snapshot: Snapshot, route: KubeObject, gateway: string): DeliveryReason[] {
  const parents = Field.of(route, 'status', 'parents')
    .items()
    .filter((parent) => {
      const reference = parent.at('parentRef');
      return `${reference.at('namespace').text() ?? namespaceOf(route)}/${reference.at('name').text()}` === gateway;
    });
  const { generation } = route.metadata;
  const refusals = parents.flatMap((parent) =>
    parent
      .at('conditions')
      .items()
      .filter(
        (it) =>
          it.at('type').text() === 'Accepted' &&
          it.at('status').text() === 'False' &&
          (it.at('observedGeneration').number() ?? generation) === generation,
      ),
  );
  const [first] = refusals;
  const [namespace, name = ''] = gateway.split('/');
  const isOutdated = [route, snapshot.get(Kind.Gateway, namespace, name)].some(
    (it) => it && isChangedByDraft(snapshot, it) && snapshot.findBeforeDraft(refOf(it)),
  );
  if (!first || refusals.length < parents.length || isOutdated) return [];
  const why = [first.at('reason').text(), first.at('message').text()].filter(Boolean).join(': ');
  const message = `Gateway ${gateway} has not accepted ${describeObject(route)}${why && ` (${why})`}.`;
  return [reasonAt('BLOCKED', 'NOT_ACCEPTED', Field.of(route, 'spec', 'parentRefs'), message, 404)];
}

export function certificateAt(snapshot: Snapshot, reference: Field): DeliveryReason[] {
  const own = namespaceOf(reference.object);
  const secret = { namespace: reference.at('namespace').text() ?? own, name: reference.at('name').text() ?? '' };
  if (kindIn(reference, 'Secret', '') !== Kind.Secret || hasPlaceholder(`${secret.namespace}/${secret.name}`))
    return [];
  const needsGrant =
    secret.namespace !== own &&
    !mayBePlacedElsewhere(snapshot, own) &&
    !isGranted(snapshot, reference.object, secret, Kind.Secret);
  if (!needsGrant) return certificateReasons(snapshot, reference, secret.namespace, secret.name);
  const unread = whyUnread(snapshot, Kind.ReferenceGrant, secret.namespace);
  const message = `No ReferenceGrant in ${secret.namespace} lets ${describeObject(reference.object)} use the Secret ${secret.name}`;
  return [
    unread
      ? reasonAt('UNKNOWN', 'CERTIFICATE', reference, `${message}, but ${unread}.`)
      : reasonAt('BLOCKED', 'CERTIFICATE', reference, `${message}.`),
  ];
}

/** The specification says that an implementation should not serve one. Envoy Gateway does not, and some others do. */
export function externalNameAt(snapshot: Snapshot, { origin, target }: BackendRef, gateway: string): DeliveryReason[] {
  const service = externalNameBehind(snapshot, target);
  if (!service) return [];
  const controller = controllerNameOf(snapshot, gateway);
  const subject = `${describeObject(service)} is an ExternalName, which`;
  if (ENVOY_GATEWAY.test(controller))
    return [reasonAt('BLOCKED', 'SERVICE', origin, `${subject} Envoy Gateway does not serve.`, 500)];
  return /istio/.test(controller)
    ? []
    : [reasonAt('UNKNOWN', 'SERVICE', origin, `${subject} many implementations of the Gateway API do not serve.`)];
}

/** One that Knative makes is left out: it stands for a route of Knative's own. */
export function externalNameBehind(snapshot: Snapshot, target: Target): KubeObject | undefined {
  const service = target.type === 'service' ? snapshot.get(Kind.Service, target.namespace, target.name) : undefined;
  return service && Field.of(service, 'spec', 'type').text() === 'ExternalName' && !controllerOf(service)
    ? service
    : undefined;
}
