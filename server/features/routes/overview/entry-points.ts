import { uniqueBy } from '../../../../common/collections.ts';
import { namespacedName } from '../../../../common/object.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { derive } from '../../../model/snapshot/derive.ts';
import { knativeGateways } from '../../knative/implied.ts';
import { isControllerGenerated } from '../../knative/ownership.ts';
import { gatewayEntry } from '../table/gateway-api/tables.ts';
import { ingressClassOf, ingressEntry } from '../table/ingress-tables.ts';
import { istioGatewayNamed } from '../table/istio/gateways.ts';
import { MESH_ENTRY } from '../table/istio/mesh-tables.ts';
import { knativeClassOf, readKnativeIngress } from '../table/knative-ingress.ts';
import { knativeEntry } from '../table/knative-tables.ts';
import type { EntryPoint } from '../table/types.ts';

/** What a request's `gateway` can name. A Knative Ingress's own Gateway shares the pods of one that is listed. */
export const allEntryPoints = derive((snapshot): readonly EntryPoint[] => {
  const knative = snapshot.list(Kind.KnativeIngress);
  const istioNames = [
    ...snapshot
      .list(Kind.IstioGateway)
      .filter((it) => !isControllerGenerated(it))
      .map(namespacedName),
    ...(knative.some((it) => knativeClassOf(it) === 'istio') ? knativeGateways(snapshot) : []).map(
      (it) => `${it.namespace}/${it.name}`,
    ),
  ];
  const entries = [
    ...istioNames.flatMap((name) => istioGatewayNamed(snapshot, name)?.entry ?? []),
    ...snapshot.list(Kind.Gateway).map(namespacedName).map(gatewayEntry),
    ...snapshot.list(Kind.Ingress).map((ingress) => ingressEntry(ingressClassOf(snapshot, ingress))),
    ...knative
      .filter((ingress) => !['', 'istio'].includes(knativeClassOf(ingress)))
      .flatMap(readKnativeIngress)
      .map(knativeEntry),
    MESH_ENTRY,
  ];
  return uniqueBy(entries, ({ gateway }) => gateway);
});
