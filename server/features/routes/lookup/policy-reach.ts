// How far a change can reach by way of Istio's authorization.
import { perObject } from '../../../../common/collections.ts';
import { canonicalJson } from '../../../../common/json.ts';
import { type KubeObject, kindIdOf, namespaceOf, refOf } from '../../../../common/object.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { selects } from '../../../model/kube/selector.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { AUTHORIZATION_KINDS, binds } from '../../mesh/authorization/binding.ts';
import { providerServices } from '../../mesh/authorization/providers.ts';
import { meshConfigOf } from '../../mesh/config.ts';
import { gatewayProxies, selectorOf } from '../../mesh/gateway-proxies.ts';
import { serviceSelectorOf } from '../../workloads/services.ts';
import { podTemplateOf } from '../../workloads/templates.ts';
import { credentialsOf, formerCallerOf } from './former-callers.ts';

export function isIstioPolicy(object: KubeObject): boolean {
  return AUTHORIZATION_KINDS.includes(kindIdOf(object));
}

/** Whether a change to this policy, or to a provider's Service, can bear on what a gateway lets through. */
export function bearsOnGateways(snapshot: Snapshot, object: KubeObject): boolean {
  if (bearsOnAllProxies(snapshot, object)) return true;
  if (!isIstioPolicy(object)) return false;
  const namespace = namespaceOf(object);
  const proxies = gatewayProxies(snapshot);
  const mayBindUnseen = (gateway: KubeObject): boolean =>
    binds(snapshot, object, { namespace: undefined, labels: selectorOf(gateway), unseen: 'they' }) !== false;
  return (
    proxies.some((proxy) => proxy.namespace === namespace) ||
    snapshot.list(Kind.Gateway, namespace).length > 0 ||
    snapshot.list(Kind.IstioGateway).some(mayBindUnseen)
  );
}

/** The Services whose callers may be judged differently after a change to this object. */
export function servicesRejudged(
  sides: readonly [Snapshot, Snapshot],
  snapshot: Snapshot,
  object: KubeObject,
): readonly KubeObject[] {
  const namespace = namespaceOf(object);
  if (bearsOnAllProxies(snapshot, object) || changesCallers(sides, object)) return guardedServices(snapshot);
  if (isIstioPolicy(object)) return snapshot.list(Kind.Service, namespace);
  if (kindIdOf(object) === Kind.Service) return [object];
  const [before, after] = sides.map((side) => canonicalJson(placingOf(side.find(refOf(object)))));
  return before === after ? [] : servicesOver(snapshot, object);
}

/** Those that select the pods of a workload. */
export function servicesOver(snapshot: Snapshot, object: KubeObject): KubeObject[] {
  const labels = podTemplateOf(object)?.labels;
  if (!labels) return [];
  return snapshot.list(Kind.Service, namespaceOf(object)).filter((service) => {
    const selector = serviceSelectorOf(service);
    return selector !== undefined && selects(selector, labels);
  });
}

/** Whether some pods that stay, or take on the calls of others, get another identity, or gain or lose their sidecars. */
export function changesCallers(sides: readonly [Snapshot, Snapshot], object: KubeObject): boolean {
  const isNamespace = kindIdOf(object) === Kind.Namespace;
  if (!isNamespace && !podTemplateOf(object)) return false;
  const [before, after] = sides.map((side, index) => {
    const own = index === 0 && !isNamespace ? formerCallerOf(sides, object) : side.find(refOf(object));
    if (!isNamespace) return credentialsOf(side, own);
    return own && `${Object.entries(own.metadata.labels ?? {}).filter(([key]) => key.startsWith('istio'))}`;
  });
  return before !== undefined && after !== undefined && before !== after;
}

function placingOf(workload: KubeObject | undefined): unknown {
  const template = workload && podTemplateOf(workload);
  const ports = template?.spec
    .at('containers')
    .items()
    .map((it) => it.at('ports').value ?? null);
  return [template?.labels ?? null, ports ?? null];
}

function bearsOnAllProxies(snapshot: Snapshot, object: KubeObject): boolean {
  const isPolicy = isIstioPolicy(object);
  if (!isPolicy && kindIdOf(object) !== Kind.Service) return false;
  const home = namespaceOf(object);
  return (
    (isPolicy && home === meshConfigOf(snapshot).rootNamespace) ||
    providerServices(snapshot).some(
      ({ namespace, name }) => namespace === home && (isPolicy || name === object.metadata.name),
    )
  );
}

const guardedServices = perObject((snapshot: Snapshot): readonly KubeObject[] => {
  const namespaces = new Set(AUTHORIZATION_KINDS.flatMap((kind) => snapshot.namespacesWith(kind)));
  return namespaces.has(meshConfigOf(snapshot).rootNamespace)
    ? snapshot.list(Kind.Service)
    : [...namespaces].flatMap((namespace) => snapshot.list(Kind.Service, namespace));
});
