import { groupOf, type JsonRecord, type KubeObject, kindIdOf, namespaceOf } from '../../../../common/object.ts';
import type { ServiceName } from '../../../model/kube/hosts.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { GATEWAY_API_GROUP, isGranted } from '../../routes/apis/gateway-api/attachment.ts';
import { Names } from './names.ts';

export const GATEWAY_API = `${GATEWAY_API_GROUP}/v1`;

export interface Written {
  readonly object: KubeObject;
  /** Those that need it. */
  readonly hosts: readonly string[];
}

const ORDER: readonly string[] = [
  'Namespace',
  'ReferenceGrant',
  'Gateway',
  'ClientTrafficPolicy',
  'HTTPRouteFilter',
  'SecurityPolicy',
  'HTTPRoute',
];

/** A policy comes before its route, so that the route is never open in between. */
export function inApplyOrder(written: readonly Written[]): Written[] {
  return written.toSorted((a, b) => ORDER.indexOf(a.object.kind) - ORDER.indexOf(b.object.kind));
}

/** Collects the objects that are written, and the grants that they need. */
export class Output {
  readonly #snapshot: Snapshot;
  readonly #names: Names;
  readonly #written: Written[] = [];
  readonly #grants = new Map<string, { object: KubeObject; hosts: string[] }>();

  constructor(snapshot: Snapshot) {
    this.#snapshot = snapshot;
    this.#names = new Names(snapshot);
  }

  get written(): readonly Written[] {
    return [...this.#grants.values(), ...this.#written];
  }

  /** The name that a new object will have. */
  name(apiVersion: string, kind: string, { namespace, name }: ServiceName): ServiceName {
    return { namespace, name: this.#names.take(kindIdOf({ apiVersion, kind }), namespace, name) };
  }

  /** Adds an object under a name that is free. */
  add(apiVersion: string, kind: string, wanted: ServiceName, spec: JsonRecord, hosts: readonly string[]): KubeObject {
    const { name, namespace } = this.name(apiVersion, kind, wanted);
    return this.put({ apiVersion, kind, metadata: { name, namespace }, spec }, hosts);
  }

  put(object: KubeObject, hosts: readonly string[]): KubeObject {
    this.#written.push({ object, hosts });
    return object;
  }

  /** One grant for each object that is let in, so that hosts can move one by one without editing each other's. */
  grant(from: KubeObject, kind: 'Service' | 'Secret', to: ServiceName, hosts: readonly string[]): void {
    const namespace = namespaceOf(from);
    if (namespace === to.namespace || isGranted(this.#snapshot, from, to, Kind[kind])) return;
    const key = JSON.stringify([from.kind, namespace, kind, to.namespace, to.name]);
    const grant = this.#grants.get(key) ?? { object: this.#grantFor(from, kind, to), hosts: [] };
    grant.hosts.push(...hosts);
    this.#grants.set(key, grant);
  }

  #grantFor(from: KubeObject, kind: string, to: ServiceName): KubeObject {
    // Clusters with an older Gateway API serve no later version.
    const apiVersion = `${GATEWAY_API_GROUP}/v1beta1`;
    const wanted = `${to.name}-for-${namespaceOf(from)}${from.kind.endsWith('Policy') ? '-policies' : ''}`;
    const { name, namespace } = this.name(apiVersion, 'ReferenceGrant', { namespace: to.namespace, name: wanted });
    const spec = {
      from: [{ group: groupOf(from.apiVersion), kind: from.kind, namespace: namespaceOf(from) }],
      to: [{ group: '', kind, name: to.name }],
    };
    return { apiVersion, kind: 'ReferenceGrant', metadata: { name, namespace }, spec };
  }
}
