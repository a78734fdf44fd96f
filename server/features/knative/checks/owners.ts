import { uniqueBy } from '../../../../common/collections.ts';
import { Field, type Origin } from '../../../../common/field.ts';
import { describeObject, type KubeObject, kindIdOf, namespaceOf, refOf } from '../../../../common/object.ts';
import type { Finding, Fix } from '../../../model/findings.ts';
import { fixBySetting } from '../../../model/fixes.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { isGenerated } from '../../../model/provenance.ts';
import { isChangedByDraft } from '../../../model/snapshot/draft.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { type knativeCatalogue, report } from '../catalogue.ts';
import { routeConfig } from '../config.ts';
import { obstaclesOf } from '../controllers.ts';
import { isObstacle, type Obstacle, type ObstacleType } from '../generation.ts';
import { Label } from '../names.ts';
import { gatewayConfig } from '../net-istio/gateways.ts';
import { authorOf, isControllerGenerated } from '../ownership.ts';
import { domainClaim } from '../serving/domain-mapping.ts';

const STUCK = 'Knative makes no change to the routing';

/** The code of each obstacle, and how its message opens. */
const OBSTACLES: Readonly<Record<ObstacleType, readonly [keyof typeof knativeCatalogue, string]>> = {
  INVALID: ['knative/invalid-traffic', 'Knative refuses this traffic split'],
  NOT_FOUND: ['knative/target-not-found', STUCK],
  FOREIGN_REVISION: ['knative/foreign-revision', STUCK],
  FAILED: ['knative/target-failed', STUCK],
  NOT_READY: ['knative/not-predicted', `${STUCK} for now`],
  NOT_CLAIMED: ['knative/domain-not-claimed', 'The domain is not served'],
  NAME_TAKEN: ['knative/name-taken', STUCK],
  UNKNOWN: ['knative/not-predicted', 'The effect of this change cannot be predicted'],
};

/** Whatever stops the chain below a Service, Route or DomainMapping. */
export function* checkObstacles(snapshot: Snapshot, owner: KubeObject): Generator<Finding> {
  const obstacles = uniqueBy(obstaclesOf(snapshot, owner), ({ reason }) => reason);
  for (const obstacle of obstacles) {
    const { type, reason, hint = '', subject } = obstacle;
    const isOfIngress = obstacle.origin && kindIdOf(obstacle.origin.object) === Kind.KnativeIngress;
    if (isOfIngress || (type === 'UNKNOWN' && !isChangedByDraft(snapshot, owner))) continue;
    const [code, opening] = OBSTACLES[type];
    const fixes = type === 'NOT_CLAIMED' ? claimFix(snapshot, owner) : [];
    yield report(code, placeOf(obstacle, owner), { message: `${opening}: ${reason}.${hint}`, subject, fixes });
  }
}

export function* checkVisibility(_: Snapshot, owner: KubeObject): Generator<Finding> {
  const label = Field.of(owner, 'metadata', 'labels', Label.visibility);
  const mistakes = [
    [Field.of(owner, 'metadata', 'annotations', Label.visibility), 'is a label, and does nothing as an annotation'],
    [Field.of(owner, 'metadata', 'labels', Label.oldVisibility), 'is no longer read'],
  ] as const;
  for (const [field, fault] of mistakes.filter(([{ exists }]) => exists)) {
    const effect =
      label.text() === 'cluster-local'
        ? 'Remove it.'
        : `The route is as public as any other. Use the label ${Label.visibility}.`;
    yield report('knative/visibility-ignored', field, {
      message: `${field.path[2]} ${fault}. ${effect}`,
      subject: String(field.path[1]),
      fixes: fixBySetting(
        'Use the label',
        `Moves the value to the label ${Label.visibility}.`,
        [field, undefined],
        [label, label.value ?? field.value],
      ),
    });
  }
}

export function checkConfiguration(snapshot: Snapshot): Finding[] {
  return [routeConfig(snapshot), gatewayConfig(snapshot)].filter(isObstacle).flatMap(({ origin, reason }) => {
    if (!origin) return [];
    const message = `Nothing is predicted from Knative's configuration, as ${reason}.`;
    return report('knative/config-not-understood', origin, { message, subject: String(origin.path.at(-1)) });
  });
}

export function checkGeneratedEdits(snapshot: Snapshot): Finding[] {
  if (snapshot.beforeDraft() === snapshot) return [];
  return [Kind.KnativeRoute, Kind.KnativeIngress, Kind.VirtualService, Kind.IstioGateway, Kind.HttpRoute]
    .flatMap((kind) => snapshot.list(kind))
    .filter((object) => isControllerGenerated(object) && !isGenerated(object))
    .filter((object) => snapshot.findBeforeDraft(refOf(object)) && isChangedByDraft(snapshot, object))
    .map((object) => {
      const author = authorOf(snapshot, object);
      const message = `Knative generates this object and will undo the edit. Change ${author === object ? 'its owner' : describeObject(author)} instead.`;
      return report('knative/generated-object-edited', Field.of(object, 'spec'), { message });
    });
}

/** A Service's Route has the same fields as the Service. A fault in the configuration has no place in the owner. */
function placeOf({ origin }: Obstacle, owner: KubeObject): Origin {
  const isInOwner = origin && ![Kind.ConfigMap, Kind.KnativeServing].some((kind) => kind === kindIdOf(origin.object));
  return { object: owner, path: isInOwner ? origin.path : ['metadata', 'name'] };
}

/** There is no fix if another namespace holds the ClusterDomainClaim. */
function claimFix(snapshot: Snapshot, mapping: KubeObject): Fix[] {
  const [domain, namespace] = [mapping.metadata.name, namespaceOf(mapping)];
  if (snapshot.get(Kind.ClusterDomainClaim, undefined, domain)) return [];
  const description = `Creates the ClusterDomainClaim that gives ${domain} to the namespace ${namespace}.`;
  return [{ title: 'Claim the domain', description, objects: [domainClaim(domain, namespace)], deletions: [] }];
}
