import { Field, valueAt } from '../../../common/field.ts';
import { sameJson } from '../../../common/json.ts';
import type { KindId, KubeObject } from '../../../common/object.ts';
import { describeObject, keyOf } from '../../../common/object.ts';
import { type Claim, type Edit, type FieldPattern, under, versionsOf } from '../../model/claim.ts';
import type { Comparison } from '../../model/effect.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { isNetworkComponent } from './network-components.ts';
import { reachOf } from './services.ts';
import { declaredPorts, podTemplateOf } from './templates.ts';
import { desiredReplicas, WORKLOAD_KINDS } from './workload-kinds.ts';

const SERVING_KINDS = WORKLOAD_KINDS.filter((kind) => kind !== Kind.CronJob && kind !== Kind.Job);

/** Where each kind keeps the spec of pods that may serve requests. */
export const POD_SPECS: readonly (readonly [kinds: readonly KindId[], at: FieldPattern])[] = [
  [[...SERVING_KINDS, Kind.KnativeService, Kind.KnativeConfiguration], 'spec.template.spec'],
  [[Kind.Pod, Kind.KnativeRevision], 'spec'],
];

const CONTAINER = 'containers|initContainers.*';

const UPKEEP = [
  `${CONTAINER}.image|imagePullPolicy|resources|resizePolicy|terminationMessagePath|terminationMessagePolicy`,
  `${CONTAINER}.livenessProbe|readinessProbe|startupProbe`,
  'imagePullSecrets|resources|priority|priorityClassName|preemptionPolicy|terminationGracePeriodSeconds',
  'restartPolicy|schedulerName|enableServiceLinks',
];

const OWN_SETTINGS = [
  `${CONTAINER}.name|command|args|workingDir|env|envFrom|volumeMounts|volumeDevices`,
  `${CONTAINER}.securityContext|lifecycle|restartPolicy|stdin|stdinOnce|tty`,
  'volumes|resourceClaims|securityContext|serviceAccount|serviceAccountName|automountServiceAccountToken',
  'nodeName|nodeSelector|affinity|tolerations|topologySpreadConstraints|schedulingGates|runtimeClassName|overhead|os',
  'hostPID|hostIPC|hostUsers|shareProcessNamespace|activeDeadlineSeconds|ephemeralContainers',
];

/** Under this key, a ConfigMap or a Secret holds a chart's values, and so is no application's own. */
export const CHART_VALUES: FieldPattern = 'data|stringData[values.yaml]';

const isApplication = (object: KubeObject): boolean => !isNetworkComponent(object);

const podClaims = POD_SPECS.flatMap(([kinds, at]): Claim[] => [
  {
    kinds,
    harmless: under(at, UPKEEP),
    withWhole: under(at, [`${CONTAINER}.ports.*.name|containerPort|protocol`, 'hostname|subdomain']),
    defaults: { [`${at}.${CONTAINER}.ports.*.protocol`]: 'TCP', [`${at}.hostNetwork`]: false },
    advice: { [`${at}.${CONTAINER}.ports`]: 'Check that its Services still lead to a port that it listens on.' },
  },
  { kinds, when: isApplication, harmless: under(at, OWN_SETTINGS) },
]);

export const workloadClaims: readonly Claim[] = [
  ...podClaims,
  {
    kinds: SERVING_KINDS,
    analysed: ['spec.replicas|selector'],
    harmless: [
      'spec.minReadySeconds|progressDeadlineSeconds|revisionHistoryLimit|paused|updateStrategy|podManagementPolicy',
      'spec.volumeClaimTemplates|persistentVolumeClaimRetentionPolicy',
      'spec.template.metadata.name|namespace|creationTimestamp',
    ],
    withWhole: ['spec.serviceName|ordinals'],
    doubt: losesTargetedPort,
  },
  { kinds: SERVING_KINDS, when: isNetworkComponent, doubt: stopsNetworkComponent },
  { kinds: [Kind.Deployment], harmless: ['spec.strategy'] },
  {
    kinds: [Kind.ArgoRollout],
    harmless: ['spec.restartAt|rollbackWindow', 'spec.strategy.canary.maxSurge|maxUnavailable'],
    advice: { 'spec.strategy': 'Check what share of requests the next version gets, and when.' },
  },
  { kinds: [Kind.CronJob, Kind.Job], harmless: ['spec'] },
  {
    kinds: [Kind.Service],
    analysed: ['spec.selector|externalName', 'spec.ports.*.port'],
    withWhole: [
      'spec.ports.*.name|protocol|appProtocol|targetPort',
      'spec.clusterIP|clusterIPs|publishNotReadyAddresses',
    ],
    defaults: {
      'spec.type': 'ClusterIP',
      'spec.sessionAffinity': 'None',
      'spec.internalTrafficPolicy|externalTrafficPolicy': 'Cluster',
      'spec.ipFamilyPolicy': 'SingleStack',
      'spec.ipFamilies.0': 'IPv4',
      'spec.allocateLoadBalancerNodePorts': true,
      'spec.clusterIP': (address) => address !== 'None',
      'spec.clusterIPs.*': () => true,
      'spec.ports.*.protocol': 'TCP',
      'spec.ports.*.targetPort': (target, port) => target === port?.port,
    },
    namedAt: /service|backend|upstream|destination|route|host|url|address|target|\bto\b/i,
    doubt: (edit, comparison) => losesPort(edit) ?? selectsUnseenPods(edit, comparison),
    advice: {
      'spec.ports.*.targetPort': 'Check that its pods listen on that port.',
      'spec.type|externalIPs|loadBalancer*': 'Check who can reach it from outside the cluster, and at which address.',
    },
  },
  {
    kinds: [Kind.Service],
    when: (service) => Field.of(service, 'spec', 'type').text() === 'ExternalName',
    withWhole: ['spec.type'],
  },
  { kinds: [Kind.Service], when: isNetworkComponent, doubt: stopsNetworkComponent },
  { kinds: [Kind.Namespace], harmless: ['spec.finalizers'], doubt: deletesContents },
  { kinds: [Kind.Node], harmless: ['spec.unschedulable|taints|providerID'], withWhole: ['spec.podCIDR|podCIDRs'] },
  { kinds: [Kind.ConfigMap], harmless: ['immutable'], freeForm: [CHART_VALUES], namedAt: /config-?map/i },
  { kinds: [Kind.ConfigMap], when: isApplication, harmless: ['data|binaryData'], except: [CHART_VALUES] },
  {
    kinds: [Kind.Secret],
    harmless: ['data|stringData|type|immutable|sops'],
    except: [CHART_VALUES],
    freeForm: [CHART_VALUES],
    namedAt: /secret|credentialName|certificateRefs/i,
  },
  {
    kinds: [Kind.OamApplication, Kind.OamApplicationConfiguration, Kind.OamComponent, Kind.OamContainerizedWorkload],
    freeForm: ['spec'],
  },
  { kinds: [Kind.OamManualScalerTrait], freeForm: ['spec'] },
];

function stopsNetworkComponent({ before, after }: Edit): string | undefined {
  const runs = (object: KubeObject | undefined): boolean => !!object && desiredReplicas(object) !== 0;
  return runs(before) === runs(after) ? undefined : 'what that does to the traffic that it carries is not analysed';
}

/** A port may go with its whole container, which is harmless only if no Service leads to it. */
function losesTargetedPort({ before, after }: Edit, comparison: Comparison): string | undefined {
  if (!before || !after) return undefined;
  const [had = [], has = []] = [before, after].map((workload) => {
    const template = podTemplateOf(workload);
    return (template ? declaredPorts(template) : []).flatMap(({ name, port }): unknown[] => [name ?? port, port]);
  });
  const lost = had.filter((port) => !has.includes(port));
  const targetsLost = (service: KubeObject): boolean =>
    Field.of(service, 'spec', 'ports')
      .items()
      .some((port) => lost.includes(port.at('targetPort').value ?? port.at('port').value));
  const service = (lost.length > 0 ? comparison.after.list(Kind.Service, before.metadata.namespace) : [])
    .filter(targetsLost)
    .find((it) => reachOf(comparison.before, it).some(({ workload }) => keyOf(workload) === keyOf(before)));
  return service && `it no longer declares a port to which ${describeObject(service)} leads`;
}

/** Routes are compared, but a caller inside the cluster or at a load balancer needs none. */
function losesPort({ before, after }: Edit): string | undefined {
  if (!before || !after) return undefined;
  const [had = [], has = []] = [before, after].map((service) =>
    Field.of(service, 'spec', 'ports')
      .items()
      .map((port) => port.at('port').value),
  );
  const lost = had.find((port) => typeof port === 'number' && !has.includes(port));
  return lost === undefined ? undefined : `who calls its port ${lost} without a route is not known`;
}

function selectsUnseenPods(edit: Edit, comparison: Comparison): string | undefined {
  const [was, is] = versionsOf(edit).map((service) => valueAt(service, ['spec', 'selector']) ?? {});
  if (!edit.before || (edit.after && sameJson(was, is))) return undefined;
  return reachOf(comparison.before, edit.before).length > 0
    ? undefined
    : 'the pods that it has selected until now are not in view';
}

/** Where the change deletes what the namespace holds as well, each of those objects is accounted for. */
function deletesContents({ before, after }: Edit, comparison: Comparison): string | undefined {
  if (!before || after) return undefined;
  const [held, holds] = [comparison.before, comparison.after].map((side) =>
    side.kinds().some((kind) => side.list(kind, before.metadata.name).length > 0),
  );
  return held && !holds ? undefined : 'all that it holds goes with it, which is not analysed';
}
