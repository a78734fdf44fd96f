// Gives one environment the names of another, so that only their real differences are left.

import { isRecord, type KubeObject } from '../../../common/object.ts';
import { NAMESPACE_NAME_LABEL } from '../../model/kube/selector.ts';
import { provenanceOf, withProvenance } from '../../model/provenance.ts';

export type Renames = readonly { readonly from: string; readonly to: string }[];

export interface Mapping {
  readonly namespaces?: Renames | null | undefined;
  /** A host, or a domain with all the hosts under it. */
  readonly hosts?: Renames | null | undefined;
}

const NAMESPACE_KEYS = ['namespace', 'namespaces', 'targetNamespace', 'exportTo', NAMESPACE_NAME_LABEL];
const HOST = /(?:\$\{[^{}]*\}|[\w.-])+/g;

export function inverted({ namespaces, hosts }: Mapping): Mapping {
  const swapped = (renames: Renames | null = []): Renames =>
    (renames ?? []).map(({ from, to }) => ({ from: to, to: from }));
  return { namespaces: swapped(namespaces), hosts: swapped(hosts) };
}

export function mapped(object: KubeObject, mapping: Mapping): KubeObject {
  const namespaces = new Map(mapping.namespaces?.map(({ from, to }) => [from, to]));
  const hosts = (mapping.hosts ?? []).toSorted((a, b) => b.from.length - a.from.length);
  const namespaceFor = (name: string): string => namespaces.get(name) ?? name;
  const hostFor = (host: string): string => {
    const rename = hosts.find(({ from }) => host === from || host.endsWith(`.${from}`));
    if (rename) return host.slice(0, host.length - rename.from.length) + rename.to;
    return host.replace(/(?<=\.)[\w-]+(?=\.svc(\.|$))/, namespaceFor);
  };
  function visit(value: unknown, key: string): unknown {
    if (Array.isArray(value)) return value.map((item) => visit(item, key));
    if (isRecord(value))
      return Object.fromEntries(Object.entries(value).map(([name, member]) => [name, visit(member, name)]));
    if (typeof value !== 'string' || key === 'apiVersion') return value;
    if (NAMESPACE_KEYS.includes(key)) return namespaceFor(value);
    // Istio writes `namespace/name` for a gateway, and `namespace/host` for what a gateway admits.
    const placed = key === 'gateways' || key === 'hosts' ? value.replace(/^[\w-]+(?=\/)/, namespaceFor) : value;
    return placed.replace(HOST, hostFor);
  }
  const result = visit(object, '') as KubeObject;
  const metadata =
    object.kind === 'Namespace' ? { ...result.metadata, name: namespaceFor(object.metadata.name) } : result.metadata;
  return withProvenance({ ...result, metadata }, provenanceOf(object));
}
