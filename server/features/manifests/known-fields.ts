// These are lists of our own, and not upstream's schemas under ajv. A folder seldom holds the CRDs, and the packages
// that have them (kubernetes-models) ship compiled validators only. Those pass `wieght: 5`, and have no names to suggest.

import type { KindId } from '../../../common/object.ts';
import { METADATA_FIELDS } from '../../../common/secrets/spot.ts';
import { Kind } from '../../model/kube/kinds.ts';

/**
 * The field names at each path, which is written without list indexes. Only the fields that an analysis reads, and
 * their siblings, need be here. `port:number` also gives a `ValueType`, where a wrong one would be read as absent.
 */
type Fields = Readonly<Record<string, string>>;

export const COMMON_FIELDS: Fields = {
  '': 'apiVersion kind metadata spec status',
  metadata: [...METADATA_FIELDS, 'labels', 'annotations'].join(' '),
};

const POD_TEMPLATE: Fields = {
  'spec.template': 'metadata spec',
  'spec.template.metadata': 'name labels:labels annotations:labels',
  'spec.template.spec':
    'containers:list initContainers:list dnsPolicy dnsConfig hostNetwork:boolean nodeSelector:labels serviceAccountName',
  'spec.template.spec.dnsConfig': 'nameservers:list searches:list options:list',
  'spec.template.spec.containers': 'name image ports:list env:list envFrom',
  'spec.template.spec.containers.ports': 'name containerPort:number hostPort:number hostIP protocol',
};

const WORKLOAD: Fields = {
  ...POD_TEMPLATE,
  spec: 'replicas:number selector template',
  'spec.selector': 'matchLabels:labels matchExpressions:list',
};

const KNATIVE_TRAFFIC = 'tag revisionName configurationName latestRevision:boolean percent:number url';
const BACKEND_REF = 'group kind name namespace port:number';

export const KNOWN_FIELDS: Readonly<Record<KindId, Fields>> = {
  [Kind.Deployment]: WORKLOAD,
  [Kind.StatefulSet]: WORKLOAD,
  [Kind.DaemonSet]: WORKLOAD,
  [Kind.Service]: {
    spec: 'selector:labels ports:list type clusterIP clusterIPs externalName externalIPs:list loadBalancerIP externalTrafficPolicy internalTrafficPolicy',
    'spec.ports': 'name port:number targetPort nodePort:number protocol appProtocol',
  },
  [Kind.Ingress]: {
    spec: 'ingressClassName defaultBackend tls:list rules:list',
    'spec.tls': 'hosts:list secretName',
    'spec.rules': 'host http',
    'spec.rules.http': 'paths:list',
    'spec.rules.http.paths': 'path pathType backend',
    'spec.rules.http.paths.backend': 'service resource',
    'spec.rules.http.paths.backend.service': 'name port:map',
    'spec.rules.http.paths.backend.service.port': 'name number:number',
  },
  [Kind.KnativeService]: { ...POD_TEMPLATE, spec: 'template traffic:list', 'spec.traffic': KNATIVE_TRAFFIC },
  [Kind.KnativeRoute]: { spec: 'traffic:list', 'spec.traffic': KNATIVE_TRAFFIC },
  [Kind.VirtualService]: {
    spec: 'hosts:list gateways:list http:list tls tcp exportTo:list',
    'spec.http':
      'name match:list route:list redirect directResponse delegate rewrite timeout retries fault mirror mirrors mirrorPercent mirrorPercentage corsPolicy headers',
    'spec.http.match':
      'name uri:map scheme method:map authority headers port:number sourceLabels:labels gateways:list queryParams ignoreUriCase:boolean withoutHeaders sourceNamespace',
    'spec.http.match.uri': 'exact prefix regex',
    'spec.http.rewrite': 'uri authority uriRegexRewrite',
    'spec.http.route': 'destination weight:number headers',
    'spec.http.route.destination': 'host subset port:map',
    'spec.http.route.destination.port': 'number:number',
  },
  [Kind.DestinationRule]: {
    spec: 'host trafficPolicy subsets:list exportTo:list workloadSelector',
    'spec.subsets': 'name labels:labels trafficPolicy',
  },
  [Kind.IstioGateway]: {
    spec: 'servers:list selector:labels',
    'spec.servers': 'port bind hosts:list tls name',
    'spec.servers.port': 'number:number protocol name targetPort',
  },
  [Kind.Gateway]: {
    spec: 'gatewayClassName listeners:list addresses:list infrastructure',
    'spec.listeners': 'name hostname port:number protocol tls allowedRoutes',
    'spec.listeners.allowedRoutes': 'namespaces kinds',
  },
  [Kind.HttpRoute]: {
    spec: 'parentRefs:list hostnames:list rules:list',
    'spec.parentRefs': `${BACKEND_REF} sectionName`,
    'spec.rules': 'name matches:list filters:list backendRefs:list timeouts retry sessionPersistence',
    'spec.rules.matches': 'path:map headers:list queryParams:list method',
    'spec.rules.matches.path': 'type value',
    'spec.rules.matches.headers': 'type name value',
    'spec.rules.backendRefs': `${BACKEND_REF} weight:number filters:list`,
  },
  // The types of these are checked with the rest of them, by the `metallb/` and `bgp/` findings.
  [Kind.BgpPeer]: {
    spec: 'myASN peerASN dynamicASN localASN peerAddress interface peerPort sourceAddress routerID vrf holdTime keepaliveTime connectTime passwordSecret bfdProfile ebgpMultiHop enableGracefulRestart disableMP dualStackAddressFamily nodeSelectors',
    'spec.nodeSelectors': 'matchLabels matchExpressions',
  },
  [Kind.IpAddressPool]: {
    spec: 'addresses autoAssign avoidBuggyIPs serviceAllocation',
    'spec.serviceAllocation': 'priority namespaces namespaceSelectors serviceSelectors',
  },
  [Kind.BgpAdvertisement]: {
    spec: 'ipAddressPools ipAddressPoolSelectors nodeSelectors serviceSelectors peers aggregationLength aggregationLengthV6 communities localPref',
    'spec.nodeSelectors': 'matchLabels matchExpressions',
  },
  [Kind.L2Advertisement]: {
    spec: 'ipAddressPools ipAddressPoolSelectors nodeSelectors serviceSelectors preferredNodeSelectors interfaces',
    'spec.nodeSelectors': 'matchLabels matchExpressions',
  },
  [Kind.BfdProfile]: {
    spec: 'receiveInterval transmitInterval detectMultiplier echoInterval echoMode passiveMode minimumTtl',
  },
  [Kind.Community]: { spec: 'communities', 'spec.communities': 'name value' },
  [Kind.FrrConfiguration]: {
    spec: 'bgp raw nodeSelector',
    'spec.nodeSelector': 'matchLabels matchExpressions',
    'spec.bgp': 'routers bfdProfiles',
    'spec.bgp.routers': 'asn id vrf neighbors prefixes imports',
    'spec.bgp.routers.neighbors':
      'asn address interface port password passwordSecret holdTime keepaliveTime ebgpMultiHop bfdProfile toAdvertise toReceive',
    'spec.bgp.routers.neighbors.toAdvertise': 'allowed withLocalPref withCommunity',
    'spec.bgp.routers.neighbors.toReceive': 'allowed',
  },
};
