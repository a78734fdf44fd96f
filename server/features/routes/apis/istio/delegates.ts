// Follows MergeHTTPRoutes:
// https://github.com/istio/istio/blob/86c9f01fd735/pilot/pkg/model/virtualservice.go#L201

import { Field } from '../../../../../common/field.ts';
import type { KubeObject } from '../../../../../common/object.ts';
import { namespaceOf } from '../../../../../common/object.ts';
import { hostsOf, type ServiceName } from '../../../../model/kube/hosts.ts';
import { Kind } from '../../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../../model/snapshot/snapshot.ts';
import { isExportedTo } from '../../../mesh/visibility.ts';
import type { Condition, ValueTest } from '../../table/types.ts';
import { whyUnread } from '../../table/unread.ts';
import type { IstioMatch } from './matches.ts';

export type Delegate =
  | { readonly state: 'usable'; readonly object: KubeObject }
  /** `reason` completes "the delegate …", or for `unknown` stands alone. */
  | { readonly state: 'unusable' | 'unknown'; readonly reason: string };

export function delegateNamedBy(rule: Field): ServiceName | undefined {
  const delegate = rule.at('delegate');
  if (!delegate.exists) return undefined;
  return {
    namespace: delegate.at('namespace').text() || namespaceOf(rule.object),
    name: delegate.at('name').text() ?? '',
  };
}

export function delegatesOf(root: KubeObject): ServiceName[] {
  return Field.of(root, 'spec', 'http')
    .items()
    .flatMap((rule) => delegateNamedBy(rule) ?? []);
}

export function findDelegate(snapshot: Snapshot, root: KubeObject, { namespace, name }: ServiceName): Delegate {
  const object = snapshot.get(Kind.VirtualService, namespace, name);
  if (!object) {
    const unread = whyUnread(snapshot, Kind.VirtualService, namespace);
    return unread ? { state: 'unknown', reason: unread } : { state: 'unusable', reason: 'does not exist' };
  }
  if (hostsOf(object).length > 0) return { state: 'unusable', reason: 'has hosts, which a delegate may not' };
  if (!isExportedTo(snapshot, object, namespaceOf(root))) {
    return { state: 'unusable', reason: `is not exported to ${namespaceOf(root)}` };
  }
  return { state: 'usable', object };
}

/** Each of a delegate rule's matches within each root match that it fits; undefined if one of them fits none. */
export function mergeMatches(
  roots: readonly IstioMatch[],
  leaves: readonly IstioMatch[],
): readonly IstioMatch[] | undefined {
  if (roots.length === 0 || leaves.length === 0) return [...roots, ...leaves];
  const merged = leaves.map((leaf) => roots.filter((root) => fitsInside(root, leaf)).map((root) => merge(root, leaf)));
  return merged.some((matches) => matches.length === 0) ? undefined : merged.flat();
}

function fitsInside(root: IstioMatch, leaf: IstioMatch): boolean {
  return (
    root.conditions.every((outer) =>
      leaf.conditions.every((inner) => !sameField(outer, inner) || narrows(outer.test, inner.test)),
    ) &&
    root.ignoreUriCase === leaf.ignoreUriCase &&
    (!root.port || !leaf.port || root.port === leaf.port) &&
    (!root.sourceNamespace || root.sourceNamespace === leaf.sourceNamespace) &&
    Object.entries(root.sourceLabels).every(([key, value]) => (leaf.sourceLabels[key] ?? value) === value) &&
    (root.gateways.length === 0 || leaf.gateways.every((gateway) => root.gateways.includes(gateway)))
  );
}

function narrows(outer: ValueTest, inner: ValueTest): boolean {
  if (outer.type === 'present' || inner.type === 'present') return true;
  if (outer.type === 'regex' || inner.type === 'regex') return false;
  if (outer.type === 'exact') return inner.type === 'exact' && inner.value === outer.value;
  return inner.value.startsWith(outer.value);
}

function merge(root: IstioMatch, leaf: IstioMatch): IstioMatch {
  const inherited = root.conditions.filter((outer) => !leaf.conditions.some((inner) => sameField(outer, inner)));
  return {
    ...leaf,
    conditions: [...inherited, ...leaf.conditions],
    port: leaf.port ?? root.port,
    gateways: leaf.gateways.length > 0 ? leaf.gateways : root.gateways,
    sourceLabels: { ...root.sourceLabels, ...leaf.sourceLabels },
  };
}

function sameField(a: Condition, b: Condition): boolean {
  return a.part === b.part && a.name === b.name && a.negated === b.negated;
}
