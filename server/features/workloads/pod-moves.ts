import { sameJson } from '../../../common/json.ts';
import { describeObject, type KubeObject, keyOf, type Labels, refOf } from '../../../common/object.ts';
import { counted, listed, sortedUnique } from '../../../common/text.ts';
import type { Gap } from '../../model/gap.ts';
import { isFlaggersCanaryService } from '../../model/kube/flagger-names.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { type Selector, selects } from '../../model/kube/selector.ts';
import { changedReleaseFor } from '../../model/snapshot/presence.ts';
import { sameAnswer } from '../../model/snapshot/reads.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { CONTROLLER_REVISION_HASH, generatedKeysOf, isGeneratedKey, POD_TEMPLATE_HASH } from './generated-keys.ts';
import { LabelIndex } from './label-index.ts';
import { podsOfWorkload, templateOfWorkload, workloadByPodIn } from './ownership.ts';
import { podStateOf } from './pods.ts';
import { namesOfPods, podGaps, podsOfService, selectTemplates, serviceSelectorOf } from './services.ts';
import { desiredReplicas, workloadKindsIn } from './workload-kinds.ts';

export interface MovedPod {
  readonly pod: KubeObject;
  /** The move comes about as the workload replaces or stops the pod, not at the moment of applying. */
  readonly byRollout: boolean;
}

/** How a change alters what one Service selects. */
export interface PodMove {
  readonly service: KubeObject;
  readonly gained: readonly MovedPod[];
  readonly lost: readonly MovedPod[];
  /** Workloads that have no pods to list, and whose templates the Service comes to match, or ceases to. */
  readonly templatesGained: readonly KubeObject[];
  readonly templatesLost: readonly KubeObject[];
  readonly podsBefore: number;
  readonly podsAfter: number;
  /** The Service stays, and had something behind it, and will have nothing. */
  readonly leftEmpty: boolean;
  /** Why the lists may lack some pods or workloads. */
  readonly gaps: readonly Gap[];
  /** Whether there are `gaps`. */
  readonly incomplete: boolean;
}

interface FuturePod {
  readonly pod: KubeObject;
  readonly labels: Labels | undefined;
}

/** No label can have this value, so it stands for a hash that does not exist yet. */
const NEW_HASH = '?';

/** The Services that gain or lose pods, once rollouts have run their course. Those left empty come first. */
export function podMoves(before: Snapshot, after: Snapshot): PodMove[] {
  const kinds = sortedUnique([Kind.Service, Kind.Pod, ...workloadKindsIn(before), ...workloadKindsIn(after)]).filter(
    (kind) => before.list(kind) !== after.list(kind),
  );
  return sortedUnique([before, after].flatMap((state) => state.namespacesWith(Kind.Service)))
    .filter((namespace) => kinds.some((kind) => !sameAnswer(before.list(kind, namespace), after.list(kind, namespace))))
    .flatMap((namespace) => movesIn(before, after, namespace))
    .sort((a, b) => Number(b.leftEmpty) - Number(a.leftEmpty));
}

function movesIn(before: Snapshot, after: Snapshot, namespace: string): PodMove[] {
  const future = new LabelIndex(futurePods(before, after, namespace), ({ labels }) => labels);
  const services = [...before.list(Kind.Service, namespace), ...after.list(Kind.Service, namespace)];
  return [...new Map(services.map((service) => [service.metadata.name, service])).values()].flatMap((service) => {
    const [old, next] = [before.find(refOf(service)), after.find(refOf(service))];
    const [oldSelector, selector] = [old && serviceSelectorOf(old), next && serviceSelectorOf(next)];
    const had = old ? podsOfService(before, old) : [];
    const will = selector ? future.select(selector) : [];
    const hadNames = new Set(had.map(nameOf));
    const willNames = new Set(will.map(({ pod }) => nameOf(pod)));
    const isSelectedAtOnce = (pod: KubeObject): boolean => {
      const present = after.find(refOf(pod));
      return !!selector && !!present && selects(selector, present.metadata.labels);
    };
    const gained = will
      .filter(({ pod }) => !hadNames.has(nameOf(pod)))
      .map(({ pod }) => ({ pod, byRollout: !isSelectedAtOnce(pod) }));
    const lost = had
      .filter((pod) => !willNames.has(nameOf(pod)))
      .map((pod) => ({ pod, byRollout: isSelectedAtOnce(pod) }));
    const oldTemplates = runningTemplates(before, namespace, oldSelector);
    const templates = runningTemplates(after, namespace, selector);
    const templatesGained = podlessOnlyIn(after, templates, oldTemplates);
    const templatesLost = podlessOnlyIn(before, oldTemplates, templates);
    if (gained.length + lost.length + templatesGained.length + templatesLost.length === 0) return [];
    const wasBacked = had.some(isAlive) || (oldTemplates.length > 0 && !isFlaggersCanaryService(service));
    const isBacked =
      will.some(({ pod }) => isAlive(pod)) || templates.some((each) => willSupply(after, each, selector));
    const gaps = [...podGaps(after, namespace), ...releaseGaps(after, namespace, service)];
    return {
      service,
      gained,
      lost,
      templatesGained,
      templatesLost,
      podsBefore: had.length,
      podsAfter: will.length,
      leftEmpty: !!selector && wasBacked && !isBacked && gaps.length === 0,
      gaps,
      incomplete: gaps.length > 0,
    };
  });
}

function releaseGaps(snapshot: Snapshot, namespace: string, service: KubeObject): Gap[] {
  const release = changedReleaseFor(snapshot, namespace, namesOfPods(service))?.object;
  if (!release) return [];
  const reason = `${describeObject(release)} changes too, and the pods that it makes are not rendered.`;
  return [{ cause: 'NOT_RENDERED', reason, object: refOf(release) }];
}

function nameOf(object: KubeObject): string {
  return object.metadata.name;
}

function isAlive(pod: KubeObject): boolean {
  return podStateOf(pod) !== 'FINISHED' && podStateOf(pod) !== 'TERMINATING';
}

/** Argo's own hash is left out: its controller rewrites the selectors of a Rollout's Services. */
function isHash(key: string): boolean {
  return key === POD_TEMPLATE_HASH || key === CONTROLLER_REVISION_HASH;
}

/**
 * Whether a matching template will give the Service pods. Not if it selects on a generated label that its pods lack.
 */
function willSupply(snapshot: Snapshot, workload: KubeObject, selector: Selector | undefined): boolean {
  return !selector?.some(({ key }) => isGeneratedKey(key)) || podsOfWorkload(snapshot, workload).length === 0;
}

function runningTemplates(snapshot: Snapshot, namespace: string, selector: Selector | undefined): KubeObject[] {
  const owners = selector ? selectTemplates(snapshot, namespace, selector) : [];
  return owners.map(({ workload }) => workload).filter((workload) => desiredReplicas(workload) !== 0);
}

function podlessOnlyIn(
  snapshot: Snapshot,
  workloads: readonly KubeObject[],
  others: readonly KubeObject[],
): KubeObject[] {
  const keys = new Set(others.map(keyOf));
  return workloads.filter((workload) => !keys.has(keyOf(workload)) && podsOfWorkload(snapshot, workload).length === 0);
}

/** Each pod with the labels that its successor will have. Those of a workload scaled to zero have none. */
function futurePods(before: Snapshot, after: Snapshot, namespace: string): FuturePod[] {
  const owners = new Map([...workloadByPodIn(before, namespace)].map(([pod, workload]) => [nameOf(pod), workload]));
  const rollouts = new Map([...new Set(owners.values())].map((old) => [old, rolloutOf(before, after, old)]));
  return after.list(Kind.Pod, namespace).flatMap((pod) => {
    const owner = owners.get(nameOf(pod));
    const rollout = owner && rollouts.get(owner);
    return rollout === 'REMOVED' ? [] : { pod, labels: rollout ? rollout(pod) : pod.metadata.labels };
  });
}

function rolloutOf(
  before: Snapshot,
  after: Snapshot,
  old: KubeObject,
): 'REMOVED' | ((pod: KubeObject) => Labels) | undefined {
  const next = after.find(refOf(old));
  if (!next) return undefined;
  if (desiredReplicas(next) === 0 && desiredReplicas(old) !== 0) return 'REMOVED';
  const [oldTemplate, template] = [templateOfWorkload(before, old), templateOfWorkload(after, next)];
  if (!oldTemplate || !template || sameJson(oldTemplate.field.value, template.field.value)) return undefined;
  const hashes = generatedKeysOf(next).flatMap((key) => (isHash(key) ? [[key, NEW_HASH]] : []));
  return (pod) => {
    // What is not from the template was added by a controller or a webhook, and will be again.
    const added = Object.entries(pod.metadata.labels ?? {}).filter(([key]) => !Object.hasOwn(oldTemplate.labels, key));
    return { ...Object.fromEntries([...added, ...hashes]), ...template.labels };
  };
}

/** `Service shop/web gains 1 pod and loses 2 pods`, and what follows from it. */
export function describePodMove(move: PodMove): string {
  const part = (verb: string, pods: readonly MovedPod[], templates: readonly KubeObject[]): string[] => {
    const when = pods.every(({ byRollout }) => byRollout) ? ' by rollout' : '';
    const names = listed(
      pods.map(({ pod }) => nameOf(pod)),
      'and',
      3,
    );
    const things = [
      ...(pods.length > 0 ? [`${counted(pods.length, 'pod')}${when} (${names})`] : []),
      ...templates.map((workload) => `the pods of ${describeObject(workload)}`),
    ];
    return things.length > 0 ? [`${verb} ${listed(things)}`] : [];
  };
  const parts = [...part('gains', move.gained, move.templatesGained), ...part('loses', move.lost, move.templatesLost)];
  const emptiness = move.leftEmpty ? ' It is left with no pods.' : '';
  const caveat = move.incomplete ? ' Not all pods and workloads could be read.' : '';
  return `${describeObject(move.service)} ${parts.join(', and ')}.${emptiness}${caveat}`;
}
