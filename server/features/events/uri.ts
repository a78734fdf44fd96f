// Where a URI leads, as far as its host tells.

import ipaddr from 'ipaddr.js';
import { Field } from '../../../common/field.ts';
import type { KubeObject } from '../../../common/object.ts';
import { Kind } from '../../model/kube/kinds.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { clusterDomainOf } from '../dns/cluster-domain.ts';
import { reportedAddress } from './addressable.ts';
import { subscribablesIn } from './inventory.ts';

export type Place =
  | { readonly type: 'service'; readonly namespace: string; readonly name: string }
  | { readonly type: 'outside' | 'unclear' };

const BROKER_INGRESS = 'broker-ingress';

export function hasScheme(uri: string): boolean {
  return /^[a-z][a-z0-9+.-]*:/i.test(uri);
}

/** In lower case, with no port. Not by `URL` alone, which would find a host in `http:/x` where Go finds none. */
export function hostOf(uri: string): string | undefined {
  if (!/^([a-z][a-z0-9+.-]*:)?\/\/[^/?#\\]/i.test(uri) || !URL.canParse(uri, 'http://base')) return undefined;
  return new URL(uri, 'http://base').hostname.toLowerCase().replace(/\.$/, '') || undefined;
}

/** `namespace` is where the sender is taken to run, which decides what a short name means. */
export function placeOf(snapshot: Snapshot, host: string, namespace: string): Place {
  const address = host.replace(/^\[|\]$/g, '');
  if (/^[\d.]+$|:/.test(address) && ipaddr.isValid(address)) {
    return { type: ipaddr.process(address).range() === 'unicast' ? 'outside' : 'unclear' };
  }
  const [name = '', second, third, ...domain] = host.split('.');
  const isService = (where: string): boolean =>
    [Kind.Service, Kind.KnativeService].some((kind) => snapshot.get(kind, where, name));
  if (second === undefined) return isService(namespace) ? { type: 'service', namespace, name } : { type: 'unclear' };
  const inZone = third === 'svc' && ['', 'cluster.local', clusterDomainOf(snapshot)].includes(domain.join('.'));
  if (inZone || (third === undefined && isService(second))) return { type: 'service', namespace: second, name };
  const mayBeInside =
    host.split('.').includes('svc') || (third === undefined && snapshot.get(Kind.Namespace, undefined, second));
  return { type: mayBeInside ? 'unclear' : 'outside' };
}

/** The Broker, channel or Service that a URI within the cluster addresses. */
export function objectAt(snapshot: Snapshot, uri: string, place: Place): KubeObject | undefined {
  if (place.type !== 'service' || !URL.canParse(uri)) return undefined;
  const path = pathOf(uri);
  const [, brokerNamespace = '', brokerName = '', ...rest] = path.split('/');
  if (place.name.endsWith(BROKER_INGRESS) && rest.length === 0) {
    return snapshot.get(Kind.Broker, brokerNamespace, brokerName);
  }
  const subscribable = [place.namespace, brokerNamespace]
    .flatMap((namespace) => subscribablesIn(snapshot, namespace))
    .find((each) => {
      const address = reportedAddress(each);
      if (!address)
        return each.metadata.namespace === place.namespace && `${each.metadata.name}-kn-channel` === place.name;
      return hostOf(address)?.startsWith(`${place.name}.${place.namespace}.`) && pathOf(address) === path;
    });
  const find = (kind: string): KubeObject | undefined => snapshot.get(kind, place.namespace, place.name);
  return subscribable ?? find(Kind.KnativeService) ?? find(Kind.Service);
}

/** The host that an ExternalName Service stands for. */
export function aliasedHost(object: KubeObject): string | undefined {
  const { type, externalName } = Field.of(object, 'spec').textMap();
  return object.apiVersion === 'v1' && type === 'ExternalName' ? externalName?.replace(/\.$/, '') : undefined;
}

/** With no trailing slash. */
export function pathOf(uri: string): string {
  return URL.canParse(uri) ? new URL(uri).pathname.replace(/\/$/, '') : '';
}
