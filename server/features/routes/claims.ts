import { Field, type FieldPath } from '../../../common/field.ts';
import { sameJson } from '../../../common/json.ts';
import { type KubeObject, kindIdOf, namespacedName } from '../../../common/object.ts';
import { type Claim, type Edit, versionsOf } from '../../model/claim.ts';
import type { Comparison } from '../../model/effect.ts';
import { Kind } from '../../model/kube/kinds.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { kindIn, parentRefsOf } from './table/gateway-api/attachment.ts';
import { isModelledFilter } from './table/istio/envoy-filters.ts';
import { istioGatewayNamed } from './table/istio/gateways.ts';
import { boundGateways, MESH } from './table/istio/names.ts';
import { hostOfDestinationRule } from './table/istio/subsets.ts';
import { objectsSendingTo } from './table/route-index.ts';

const EXTERNAL_DNS = 'metadata.annotations[external-dns.*]';
const CHECK_DNS = { [EXTERNAL_DNS]: 'Check where the DNS records of its hosts will point.' };
const CHECK_CERTIFICATE = 'Check that the certificate exists and covers its hosts.';

const ingressAndGatewayApi: readonly Claim[] = [
  {
    kinds: [Kind.Ingress],
    analysed: ['spec.rules|defaultBackend|ingressClassName', 'spec.tls.*.hosts', 'metadata.annotations'],
    except: [EXTERNAL_DNS],
    withWhole: ['spec.tls.*.secretName', EXTERNAL_DNS],
    advice: { ...CHECK_DNS, 'spec.tls': CHECK_CERTIFICATE },
  },
  {
    kinds: [Kind.IngressClass],
    analysed: ['metadata.annotations[ingressclass.kubernetes.io/is-default-class]'],
    advice: { spec: 'Check which controller serves its Ingresses, and how that reads their paths and annotations.' },
  },
  {
    kinds: [Kind.Gateway],
    analysed: ['spec.listeners.*.name|hostname|port|protocol|allowedRoutes'],
    withWhole: ['spec.gatewayClassName|addresses|infrastructure', 'spec.listeners.*.tls', EXTERNAL_DNS],
    defaults: {
      'spec.addresses.*.type': 'IPAddress',
      'spec.listeners.*.tls.mode': 'Terminate',
      'spec.listeners.*.tls.certificateRefs.*.kind': 'Secret',
      'spec.listeners.*.tls.certificateRefs.*.group': '',
    },
    namedAt: /gateway|parentRef/i,
    doubt: (edit, { before }) => changesOtherProtocols(edit, 'listeners', ['protocol']) ?? hasNoRoutes(edit, before),
    advice: { ...CHECK_DNS, 'spec.listeners.*.tls': CHECK_CERTIFICATE },
  },
  {
    kinds: [Kind.HttpRoute],
    analysed: ['spec.parentRefs|hostnames|rules'],
    withWhole: [EXTERNAL_DNS],
    doubt: (edit, comparison) => hasOtherParents(edit) ?? lacksGateway(edit, comparison),
    advice: CHECK_DNS,
  },
  {
    kinds: ['EnvoyProxy.gateway.envoyproxy.io'],
    harmless: ['spec.logging', 'spec.provider.kubernetes.*.container.image|imageRepository|resources'],
  },
  { kinds: ['Grafana.grafana.integreatly.org'], harmless: ['spec.version|config|deployment|persistentVolumeClaim'] },
  { kinds: [Kind.ReferenceGrant], when: grantsOnlyBackends, analysed: ['spec.from|to'] },
];

const istio: readonly Claim[] = [
  {
    kinds: [Kind.VirtualService],
    analysed: ['spec.hosts|gateways|http|exportTo'],
    withWhole: [EXTERNAL_DNS],
    doubt: lacksGateway,
    advice: CHECK_DNS,
  },
  {
    kinds: [Kind.IstioGateway],
    analysed: ['spec.servers.*.hosts', 'spec.servers.*.port.number|protocol', 'spec.servers.*.tls.httpsRedirect'],
    harmless: ['spec.servers.*.name', 'spec.servers.*.port.name'],
    withWhole: ['spec.selector', 'spec.servers.*.tls', EXTERNAL_DNS],
    namedAt: /gateway/i,
    doubt: (edit, { before }) =>
      changesOtherProtocols(edit, 'servers', ['port', 'protocol']) ?? hasNoRoutes(edit, before),
    advice: {
      ...CHECK_DNS,
      'spec.selector': 'Check that it still selects the proxies to which DNS leads.',
      'spec.servers.*.tls': CHECK_CERTIFICATE,
    },
  },
  { kinds: [Kind.DestinationRule], analysed: ['spec.host|subsets|trafficPolicy'], doubt: hasNoCallers },
  { kinds: [Kind.EnvoyFilter], when: isModelledFilter, analysed: ['spec.configPatches|workloadSelector'] },
];

export const routeClaims: readonly Claim[] = [...ingressAndGatewayApi, ...istio];

function grantsOnlyBackends(grant: KubeObject): boolean {
  const allAre = (side: string, kind: string): boolean =>
    Field.of(grant, 'spec', side)
      .items()
      .every((it) => kindIn(it, '', '') === kind);
  return allAre('from', Kind.HttpRoute) && allAre('to', Kind.Service);
}

function hasOtherParents(edit: Edit): string | undefined {
  return versionsOf(edit)
    .flatMap(parentRefsOf)
    .some(({ kind }) => kind !== Kind.Gateway)
    ? 'it is attached to something other than a Gateway, which is not modelled'
    : undefined;
}

/** As `namespace/name`. */
function gatewaysOf(route: KubeObject): string[] {
  return kindIdOf(route) === Kind.VirtualService
    ? boundGateways(route).filter((name) => name !== MESH)
    : parentRefsOf(route).map(({ namespace, name }) => `${namespace}/${name}`);
}

/** Such a route is in no table, yet its Gateway may well exist: in a chart, or in another repository. */
function lacksGateway({ before, after }: Edit, comparison: Comparison): string | undefined {
  const isIstio = kindIdOf((after ?? before) as KubeObject) === Kind.VirtualService;
  const isMissing = (gateway: string): boolean => {
    const [namespace, name = ''] = gateway.split('/');
    return [comparison.before, comparison.after].every((side) =>
      isIstio ? !istioGatewayNamed(side, gateway) : side.lacks(Kind.Gateway, namespace, name),
    );
  };
  const missing = versionsOf({ before, after }).flatMap(gatewaysOf).find(isMissing);
  return missing && `its Gateway ${missing} is not in view, so its requests were not compared`;
}

function hasNoRoutes({ before: gateway }: Edit, snapshot: Snapshot): string | undefined {
  if (!gateway) return undefined;
  const routes = snapshot.list(kindIdOf(gateway) === Kind.Gateway ? Kind.HttpRoute : Kind.VirtualService);
  return routes.some((route) => gatewaysOf(route).includes(namespacedName(gateway)))
    ? undefined
    : 'no route in view uses it, so there were no requests to compare';
}

function changesOtherProtocols({ before, after }: Edit, list: string, protocol: FieldPath): string | undefined {
  const isHttp = (item: Field): boolean =>
    /^(HTTP[S2]?|GRPC(-WEB)?)$/i.test(item.at(...protocol).text() ?? '') &&
    !/passthrough$/i.test(item.at('tls', 'mode').text() ?? '');
  const [was, is] = [before, after].map((gateway) =>
    (gateway ? Field.of(gateway, 'spec', list).items() : []).filter((item) => !isHttp(item)).map(({ value }) => value),
  );
  return sameJson(was, is) ? undefined : `its ${list} for TCP, UDP or TLS are not modelled`;
}

function hasNoCallers(edit: Edit, { before, after }: Comparison): string | undefined {
  const isCalled = (host: string): boolean => [before, after].some((side) => objectsSendingTo(side, host).length > 0);
  return versionsOf(edit).map(hostOfDestinationRule).every(isCalled)
    ? undefined
    : 'no route in view sends to its host, so its callers’ requests were not compared';
}
