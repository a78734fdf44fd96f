import { uniqueBy } from '../../../common/collections.ts';
import { type KubeObject, keyOf, keyOfRef, kindIdOf, type ObjectRef, refOf } from '../../../common/object.ts';
import { derive } from '../../model/snapshot/derive.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { type Destination, destinationKey } from './destination.ts';
import { listInNamespaceOrAll, sourcesIn, subscribableKinds, subscribablesIn } from './inventory.ts';
import { type EventingReadiness, statusOf } from './status.ts';
import {
  describeSubscriptionFilter,
  type EventSubscription,
  isTrigger,
  ownDeadLetterOf,
  sinkOf,
  subscriptionsIn,
} from './subscriptions.ts';

export const FLOW_ROLES = ['SOURCE', 'HUB', 'RELAY', 'SINK'] as const;
export type FlowRole = (typeof FLOW_ROLES)[number];

export interface FlowNode {
  readonly id: string;
  readonly role: FlowRole;
  readonly ref: ObjectRef | undefined;
  readonly object: KubeObject | undefined;
  /** A Trigger's filter, or the URI of a sink that is no object. */
  readonly detail: string | undefined;
  /** Known not to exist, as against not readable. */
  readonly isMissing: boolean;
}

export const FLOW_LINK_TYPES = ['EVENTS', 'REPLY', 'DEAD_LETTER'] as const;
export type FlowLinkType = (typeof FLOW_LINK_TYPES)[number];

export interface FlowLink {
  readonly from: FlowNode;
  readonly to: FlowNode;
  readonly type: FlowLinkType;
  /** Why nothing can pass this way. */
  readonly problem: string | undefined;
}

export interface Flow {
  readonly nodes: readonly FlowNode[];
  readonly links: readonly FlowLink[];
}

/** The graph is collected link by link, so loops need no care. A namespace's flow includes its neighbours elsewhere. */
export function flowOf(snapshot: Snapshot, namespace?: string): Flow {
  const isInside = ({ ref }: FlowNode): boolean => !namespace || ref?.namespace === namespace;
  const all = listInNamespaceOrAll(snapshot, undefined, (_, each) => [{ each, ...flowFrom(snapshot, each) }]);
  const links = all.flatMap(({ each, links }) =>
    links.filter(({ from, to }) => each === namespace || isInside(from) || isInside(to)),
  );
  const nodes = [...all.flatMap((flow) => flow.nodes.filter(isInside)), ...links.flatMap(({ from, to }) => [from, to])];
  return {
    nodes: uniqueBy(nodes, ({ id }) => id),
    links: uniqueBy(links, ({ from, to, type }) => JSON.stringify([from.id, to.id, type])),
  };
}

/** The links that a page of nodes adds. Each link comes once: on the first page by which both its ends have come. */
export function linksOfPage({ nodes, links }: Flow, page: readonly FlowNode[]): FlowLink[] {
  const last = page.at(-1);
  const idsOf = (some: readonly FlowNode[]): Set<string> => new Set(some.map(({ id }) => id));
  const [onPage, soFar] = [idsOf(page), idsOf(last ? nodes.slice(0, nodes.indexOf(last) + 1) : [])];
  return links.filter(
    ({ from, to }) => soFar.has(from.id) && soFar.has(to.id) && (onPage.has(from.id) || onPage.has(to.id)),
  );
}

export function readinessOfNode({ object }: FlowNode): EventingReadiness {
  return object ? statusOf(object).readiness : 'NO_STATUS';
}

const flowFrom = derive((snapshot: Snapshot, namespace: string): Flow => {
  const sources = sourcesIn(snapshot, namespace);
  const subscribables = subscribablesIn(snapshot, namespace);
  const subscriptions = subscriptionsIn(snapshot, namespace);
  return {
    nodes: [
      ...sources.map((each) => nodeOf('SOURCE', each)),
      ...subscribables.map((each) => nodeOf('HUB', each)),
      ...subscriptions.map(nodeOfSubscription),
    ],
    links: [
      ...sources.flatMap((source) => linkTo(snapshot, nodeOf('SOURCE', source), sinkOf(snapshot, source), 'EVENTS')),
      ...subscribables.flatMap((subscribable) =>
        linkTo(snapshot, nodeOf('HUB', subscribable), ownDeadLetterOf(snapshot, subscribable), 'DEAD_LETTER'),
      ),
      ...subscriptions.flatMap((subscription) => linksOfSubscription(snapshot, subscription)),
    ],
  };
});

function linksOfSubscription(snapshot: Snapshot, subscription: EventSubscription): FlowLink[] {
  const node = nodeOfSubscription(subscription);
  const subscribable = nodeOfSubscribable(snapshot, subscription);
  const deliveries = linkTo(snapshot, node, subscription.subscriber, 'EVENTS');
  // A Broker or channel only acknowledges; it never replies with an event.
  const replier = deliveries.find(({ to, problem }) => to.role === 'SINK' && !problem)?.to;
  const between = (from: FlowNode | undefined, to: FlowNode | undefined, type: FlowLinkType): FlowLink[] =>
    from && to ? [{ from, to, type, problem: subscribable?.isMissing ? 'it does not exist' : undefined }] : [];
  return [
    ...between(subscribable, node, 'EVENTS'),
    ...deliveries,
    ...(isTrigger(subscription.object)
      ? between(replier, subscribable, 'REPLY')
      : linkTo(snapshot, replier ?? node, subscription.reply, 'REPLY')),
    ...linkTo(snapshot, node, ownDeadLetterOf(snapshot, subscription.object), 'DEAD_LETTER'),
  ];
}

function linkTo(
  snapshot: Snapshot,
  from: FlowNode,
  destination: Destination | undefined,
  type: FlowLinkType,
): FlowLink[] {
  if (!destination || destination.state === 'INVALID') return [];
  const { ref, object, uri, state, problem } = destination;
  const to: FlowNode = {
    id: destinationKey(destination),
    role: ref && subscribableKinds(snapshot).includes(kindIdOf(ref)) ? 'HUB' : 'SINK',
    ref,
    object,
    detail: ref ? undefined : uri,
    isMissing: state === 'NOT_FOUND',
  };
  return [{ from, to, type, problem: state === 'UNKNOWN' ? undefined : problem }];
}

function nodeOf(role: FlowRole, object: KubeObject, detail?: string): FlowNode {
  return { id: keyOf(object), role, ref: refOf(object), object, detail, isMissing: false };
}

function nodeOfSubscription(subscription: EventSubscription): FlowNode {
  return nodeOf('RELAY', subscription.object, describeSubscriptionFilter(subscription));
}

function nodeOfSubscribable(
  snapshot: Snapshot,
  { subscribable, subscribableRef: ref }: EventSubscription,
): FlowNode | undefined {
  if (subscribable || !ref) return subscribable && nodeOf('HUB', subscribable);
  const isMissing = snapshot.lacks(kindIdOf(ref), ref.namespace, ref.name);
  return { id: keyOfRef(ref), role: 'HUB', ref, object: undefined, detail: undefined, isMissing };
}
