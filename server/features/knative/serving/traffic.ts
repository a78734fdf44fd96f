import { perObject } from '../../../../common/collections.ts';
import { Field } from '../../../../common/field.ts';
import { type KubeObject, kindIdOf, namespaceOf } from '../../../../common/object.ts';
import { sortedUnique } from '../../../../common/text.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { isDnsLabel } from '../../../model/kube/selector.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { isObstacle, type Obstacle } from '../generation.ts';
import { invalid } from '../ingress-validation.ts';
import { findRevision, latestRevision, type Revision, whyNotReady } from './revisions.ts';

export interface TrafficTarget {
  readonly field: Field;
  readonly percent: number;
  readonly tag: string | undefined;
  readonly revisionName: string | undefined;
  /** Whose latest Revision is meant, where no Revision is named. */
  readonly configurationName: string | undefined;
}

export interface ResolvedTarget extends TrafficTarget {
  readonly revision: Revision;
}

function isService(owner: KubeObject): boolean {
  return kindIdOf(owner) === Kind.KnativeService;
}

/** The traffic targets of a Knative Service or Route, with their defaults. */
export const trafficOf = perObject((owner: KubeObject): readonly TrafficTarget[] => {
  const traffic = Field.of(owner, 'spec', 'traffic');
  const own = isService(owner) ? owner.metadata.name : undefined;
  if (own && traffic.items().length === 0) {
    return [{ field: traffic, percent: 100, tag: undefined, revisionName: undefined, configurationName: own }];
  }
  return traffic.items().map((field) => ({
    field,
    percent: field.at('percent').number() ?? 0,
    tag: field.at('tag').text() || undefined,
    revisionName: field.at('revisionName').text() || undefined,
    configurationName: own ?? (field.at('configurationName').text() || undefined),
  }));
});

export function tagsOf(owner: KubeObject): string[] {
  return sortedUnique(trafficOf(owner).flatMap(({ tag }) => tag ?? []));
}

/** What Knative's webhook refuses in the traffic of a Service or Route. */
export function trafficFaults(owner: KubeObject): Obstacle[] {
  const targets = trafficOf(owner);
  const faults = targets.flatMap((target, index) => [...targetFaults(target, targets.slice(0, index), owner)]);
  const total = targets.reduce((sum, { percent }) => sum + percent, 0);
  if (total === 100) return faults;
  const sum = invalid(Field.of(owner, 'spec', 'traffic'), `its percents add up to ${total}, not 100`);
  return [...faults, { ...sum, subject: 'total' }];
}

function* targetFaults(target: TrafficTarget, earlier: TrafficTarget[], owner: KubeObject): Generator<Obstacle> {
  const { field, percent, tag, revisionName, configurationName } = target;
  const written = field.at('percent');
  if (written.exists && !(Number.isInteger(written.value) && percent >= 0 && percent <= 100)) {
    yield invalid(written, `percent ${JSON.stringify(written.value)} is no whole number from 0 to 100`);
  }
  if (tag && earlier.some((other) => other.tag === tag))
    yield invalid(field.at('tag'), `the tag "${tag}" is used twice`);
  const anyTag = field.at('tag');
  if (anyTag.exists && anyTag.value !== '' && !(tag && isDnsLabel(tag) && /^[a-z]/.test(tag))) {
    const hint = ' Use lower-case letters, digits and "-", starting with a letter.';
    yield invalid(anyTag, `the tag ${JSON.stringify(anyTag.value)} is no DNS label`, hint);
  }
  const latest = field.at('latestRevision');
  if (latest.value === true && revisionName) {
    yield invalid(latest, `a target has both latestRevision: true and the revisionName ${revisionName}`);
  }
  if (latest.value === false && !revisionName)
    yield invalid(latest, 'a target has latestRevision: false and no revisionName');
  if (isService(owner) && field.at('configurationName').text()) {
    yield invalid(field.at('configurationName'), "a Service's target may not have a configurationName");
  }
  if (!isService(owner) && !revisionName === !configurationName) {
    yield invalid(field, "a Route's target needs exactly one of revisionName and configurationName");
  }
}

export function revisionOf(snapshot: Snapshot, owner: KubeObject, target: TrafficTarget): Revision | Obstacle {
  const { revisionName, configurationName = '' } = target;
  return revisionName
    ? findRevision(snapshot, namespaceOf(owner), revisionName)
    : latestRevision(snapshot, namespaceOf(owner), configurationName);
}

/** Each target with its Revision, or why it has none that can serve. */
export function resolveTraffic(snapshot: Snapshot, owner: KubeObject): (ResolvedTarget | Obstacle)[] {
  return trafficOf(owner).map((target) => {
    const origin = target.revisionName ? target.field.at('revisionName') : target.field;
    const revision = revisionOf(snapshot, owner, target);
    if (isObstacle(revision)) return { ...revision, origin };
    if (isService(owner) && target.revisionName && revision.service !== owner.metadata.name) {
      const whose = revision.service ? `the Service ${revision.service}` : 'no Service';
      const reason = `Revision ${revision.name} belongs to ${whose}, and a Service may name only its own`;
      return { type: 'FOREIGN_REVISION', reason, subject: revision.name, origin };
    }
    const obstacle = whyNotReady(revision);
    return obstacle ? { ...obstacle, origin } : { ...target, revision };
  });
}
