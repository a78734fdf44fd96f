import { perObject } from '../../../../common/collections.ts';
import { type KindId, type KubeObject, kindIdOf } from '../../../../common/object.ts';
import { noteStep } from '../../../model/heap.ts';
import type { ServiceName } from '../../../model/kube/hosts.ts';
import { KINDS } from '../apis/index.ts';
import type { RouteKind, WrittenRule } from '../table/extension-points.ts';
import type { Rule } from '../table/types.ts';

const BY_ID = new Map(KINDS.map((it) => [it.kind, it]));

/** The kinds that name hosts. */
export const HOST_KINDS: readonly KindId[] = [...BY_ID.keys()];

/** Those of them whose rules are modelled. */
export const ROUTE_KINDS: readonly KindId[] = HOST_KINDS.filter((kind) => BY_ID.get(kind)?.rulesOf);

export function routeKindOf(object: KubeObject): RouteKind | undefined {
  return BY_ID.get(kindIdOf(object));
}

export const writtenRulesOf = perObject((object: KubeObject): readonly WrittenRule[] => {
  noteStep();
  return routeKindOf(object)?.rulesOf?.(object) ?? [];
});

export const rulesOf = perObject((object: KubeObject): readonly Rule[] =>
  writtenRulesOf(object).map(({ rule }) => rule),
);

export const hostsNamedBy = perObject((object: KubeObject): readonly string[] => [
  ...new Set(routeKindOf(object)?.hostsOf(object)),
]);

export function delegatesOf(object: KubeObject): readonly ServiceName[] {
  return routeKindOf(object)?.delegatesOf?.(object) ?? [];
}
