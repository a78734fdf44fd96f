import { Field } from '../../../../common/field.ts';
import {
  describeObject,
  type KubeObject,
  keyOf,
  namespacedName,
  namespaceOf,
  refOf,
} from '../../../../common/object.ts';
import { type Claim, type Edit, under, versionsOf } from '../../../model/claim.ts';
import type { Comparison } from '../../../model/effect.ts';
import { flaggerNamesOf } from '../../../model/kube/flagger-names.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { reachOf, servicesOfWorkload } from '../../workloads/services.ts';
import { predictionFor } from './prediction.ts';
import { targetOf } from './primary.ts';

const ANALYSIS = 'spec.analysis|canaryAnalysis';

export const flaggerClaims: readonly Claim[] = [
  {
    kinds: [Kind.FlaggerCanary],
    // What these do to the objects that Flagger makes is judged by the claims on those.
    analysed: [
      'spec.provider|targetRef|ingressRef',
      ...under('spec.service', [
        'name|port|portName|targetPort|appProtocol|portDiscovery|headless|trafficDistribution|apex|primary|canary',
        'hosts|gateways|gatewayRefs|delegation|trafficPolicy',
        'match|rewrite|headers|corsPolicy|mirror|timeout|backendTimeout|retries',
      ]),
    ],
    harmless: [
      'spec.progressDeadlineSeconds|metricsServer|autoscalerRef|revertOnDeletion',
      'spec.service.unmanagedMetadata',
      `${ANALYSIS}.interval|threshold|primaryReadyThreshold|canaryReadyThreshold|metrics|webhooks|alerts`,
    ],
    withWhole: [
      'spec.skipAnalysis',
      `${ANALYSIS}.maxWeight|stepWeight|stepWeights|stepWeightPromotion|iterations|match|mirror|mirrorWeight|sessionAffinity`,
    ],
    defaults: { 'spec.skipAnalysis|suspend': false },
    doubt: (edit, comparison) =>
      isNotPredicted(edit, comparison) ?? leavesTargetStopped(edit, comparison) ?? stopsUsedPods(edit, comparison),
    advice: { [ANALYSIS]: 'Check what share of requests the next version gets, and when.' },
  },
  { kinds: [Kind.IstioGateway, Kind.Gateway], doubt: hasUnpredictedRoute },
];

function isNotPredicted(edit: Edit, { before, after }: Comparison): string | undefined {
  if (edit.after && Field.of(edit.after, 'spec', 'suspend').boolean())
    return 'it is suspended, so its requests move only once it is resumed';
  const unknown =
    (edit.after && predictionFor(after, edit.after).unknown) ??
    (edit.before && predictionFor(before, edit.before).unknown);
  return unknown && `what Flagger makes of it is not predicted: ${unknown}`;
}

function leavesTargetStopped({ before: canary, after: kept }: Edit, { after }: Comparison): string | undefined {
  const target = canary && !kept ? targetOf(after, canary) : undefined;
  if (!canary || !target) return undefined;
  return Field.of(canary, 'spec', 'revertOnDeletion').boolean()
    ? `how Flagger restores ${describeObject(target)} and what it took over is not predicted`
    : `without revertOnDeletion ${describeObject(target)} stays scaled to zero, and a Service that Flagger took over keeps selecting the primary`;
}

/** The target is left as it is written, so no comparison sees its pods go. */
function stopsUsedPods({ before: earlier, after: canary }: Edit, { before, after }: Comparison): string | undefined {
  const target = canary && targetOf(after, canary);
  if (!canary || !target || (earlier && flaggerNamesOf(earlier).target === target.metadata.name)) return undefined;
  const made = new Set(predictionFor(after, canary).objects.map(keyOf));
  const stranded = servicesOfWorkload(after, target).find(
    (service) => !made.has(keyOf(service)) && before.find(refOf(service)) && reachOf(after, service).length === 1,
  );
  return (
    stranded && `Flagger scales ${describeObject(target)} to zero, whose pods alone ${describeObject(stranded)} selects`
  );
}

function hasUnpredictedRoute(edit: Edit, { after }: Comparison): string | undefined {
  const gateway = namespacedName(versionsOf(edit)[0] as KubeObject);
  const canary = after.list(Kind.FlaggerCanary).find((it) => gatewaysOf(it).includes(gateway) && !hasRoute(after, it));
  return canary && `the route that Flagger makes there for ${describeObject(canary)} is not predicted`;
}

function hasRoute(snapshot: Snapshot, canary: KubeObject): boolean {
  const { apex } = flaggerNamesOf(canary);
  return [Kind.VirtualService, Kind.HttpRoute].some((kind) => snapshot.get(kind, namespaceOf(canary), apex));
}

/** As `namespace/name`. Istio also takes `name` and `name.namespace.svc.cluster.local`. */
function gatewaysOf(canary: KubeObject): string[] {
  const service = Field.of(canary, 'spec', 'service');
  const qualified = (name?: string, namespace = namespaceOf(canary)): string => `${namespace}/${name}`;
  return [
    ...service
      .at('gateways')
      .texts()
      .map((it) => (it.includes('/') ? it : qualified(...it.split('.', 2)))),
    ...service
      .at('gatewayRefs')
      .items()
      .map((it) => qualified(it.at('name').text(), it.at('namespace').text())),
  ];
}
