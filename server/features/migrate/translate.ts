// All the objects for some hosts, each written in a given way.
import { groupBy } from '../../../common/collections.ts';
import { kindIdOf, refOf } from '../../../common/object.ts';
import type { ServiceName } from '../../model/kube/hosts.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { inheritServerFields } from '../../model/snapshot/draft.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { type HostRules, placeOnGateways } from './write/gateway.ts';
import { inApplyOrder, Output, type Written } from './write/output.ts';
import { writeRoutes } from './write/routes.ts';

export interface Bound {
  readonly rules: HostRules;
  readonly gateway: ServiceName;
}

export interface Translation {
  /** In an order in which they can be applied. */
  readonly written: readonly Written[];
  /** The state with them added. */
  readonly after: Snapshot;
  /** The Gateway that each host has come to, as `namespace/name`. */
  readonly gateways: ReadonlyMap<HostRules, string>;
}

export function translate(snapshot: Snapshot, className: string, hosts: readonly Bound[]): Translation {
  const output = new Output(snapshot);
  const gateways = new Map<HostRules, string>();
  const byGateway = [...groupBy(hosts, ({ gateway }) => `${gateway.namespace}/${gateway.name}`).values()];
  for (const own of byGateway) {
    const all = own.map(({ rules }) => rules);
    const placed = placeOnGateways(snapshot, output, className, (own[0] as Bound).gateway, all);
    for (const rules of all) gateways.set(rules, placed.gateways.get(rules.host) ?? '');
    writeRoutes(output, placed.attached);
  }
  const newGateways = output.written.filter(({ object }) => kindIdOf(object) === Kind.Gateway);
  for (const [name = '', own] of groupBy(newGateways, ({ object }) => object.metadata.namespace)) {
    const isInUse = snapshot.kinds().some((kind) => snapshot.list(kind, name).length > 0);
    if (!isInUse && !snapshot.get(Kind.Namespace, undefined, name))
      output.put(
        { apiVersion: 'v1', kind: 'Namespace', metadata: { name } },
        own.flatMap((it) => it.hosts),
      );
  }
  const written = inApplyOrder(output.written);
  const objects = written.map(({ object }) => inheritServerFields(object, snapshot.find(refOf(object))));
  return { written, after: snapshot.edit(objects).asDraftOf(snapshot.beforeDraft()), gateways };
}
