import { Kind } from '../../model/kinds.ts';
import type { KindId } from '../../model/object.ts';

/** By path, with lists left out: the names that may stand there. A folder seldom holds the schemas. */
type Fields = Readonly<Record<string, string>>;

const SERVER_METADATA = 'uid resourceVersion generation creationTimestamp deletionTimestamp managedFields selfLink';

export const COMMON_FIELDS: Fields = {
  '': 'apiVersion kind metadata spec status',
  metadata: `name generateName namespace labels annotations ownerReferences finalizers ${SERVER_METADATA}`,
};

const POD_TEMPLATE: Fields = {
  'spec.template': 'metadata spec',
  'spec.template.metadata': 'name labels annotations',
  'spec.template.spec': 'containers initContainers dnsPolicy dnsConfig hostNetwork nodeSelector serviceAccountName',
  'spec.template.spec.dnsConfig': 'nameservers searches options',
  'spec.template.spec.containers': 'name image ports env envFrom',
  'spec.template.spec.containers.ports': 'name containerPort hostPort hostIP protocol',
};

const WORKLOAD: Fields = {
  ...POD_TEMPLATE,
  spec: 'replicas selector template',
  'spec.selector': 'matchLabels matchExpressions',
};

const KNATIVE_TRAFFIC = 'tag revisionName configurationName latestRevision percent url';
const BACKEND_REF = 'group kind name namespace port';

export const KNOWN_FIELDS: Readonly<Record<KindId, Fields>> = {
  [Kind.Deployment]: WORKLOAD,
  [Kind.StatefulSet]: WORKLOAD,
  [Kind.DaemonSet]: WORKLOAD,
  [Kind.Service]: {
    spec: 'selector ports type clusterIP clusterIPs externalName externalIPs loadBalancerIP externalTrafficPolicy internalTrafficPolicy',
    'spec.ports': 'name port targetPort nodePort protocol appProtocol',
  },
  [Kind.Ingress]: {
    spec: 'ingressClassName defaultBackend tls rules',
    'spec.tls': 'hosts secretName',
    'spec.rules': 'host http',
    'spec.rules.http': 'paths',
    'spec.rules.http.paths': 'path pathType backend',
    'spec.rules.http.paths.backend': 'service resource',
    'spec.rules.http.paths.backend.service': 'name port',
  },
  [Kind.KnativeService]: { ...POD_TEMPLATE, spec: 'template traffic', 'spec.traffic': KNATIVE_TRAFFIC },
  [Kind.KnativeRoute]: { spec: 'traffic', 'spec.traffic': KNATIVE_TRAFFIC },
  [Kind.VirtualService]: {
    spec: 'hosts gateways http tls tcp exportTo',
    'spec.http':
      'name match route redirect directResponse delegate rewrite timeout retries fault mirror mirrors mirrorPercent mirrorPercentage corsPolicy headers',
    'spec.http.match':
      'name uri scheme method authority headers port sourceLabels gateways queryParams ignoreUriCase withoutHeaders sourceNamespace',
    'spec.http.match.uri': 'exact prefix regex',
    'spec.http.rewrite': 'uri authority uriRegexRewrite',
    'spec.http.route': 'destination weight headers',
    'spec.http.route.destination': 'host subset port',
  },
  [Kind.DestinationRule]: {
    spec: 'host trafficPolicy subsets exportTo workloadSelector',
    'spec.subsets': 'name labels trafficPolicy',
  },
  [Kind.IstioGateway]: {
    spec: 'servers selector',
    'spec.servers': 'port bind hosts tls name',
    'spec.servers.port': 'number protocol name targetPort',
  },
  [Kind.Gateway]: {
    spec: 'gatewayClassName listeners addresses infrastructure',
    'spec.listeners': 'name hostname port protocol tls allowedRoutes',
    'spec.listeners.allowedRoutes': 'namespaces kinds',
  },
  [Kind.HttpRoute]: {
    spec: 'parentRefs hostnames rules',
    'spec.parentRefs': `${BACKEND_REF} sectionName`,
    'spec.rules': 'name matches filters backendRefs timeouts retry sessionPersistence',
    'spec.rules.matches': 'path headers queryParams method',
    'spec.rules.matches.path': 'type value',
    'spec.rules.matches.headers': 'type name value',
    'spec.rules.backendRefs': `${BACKEND_REF} weight filters`,
  },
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
