import { concatenated, groupBy, uniqueBy } from '../../../common/collections.ts';
import { UserError } from '../../../common/errors.ts';
import { Field, type Origin } from '../../../common/field.ts';
import { describeObject, type KubeObject, namespacedName } from '../../../common/object.ts';
import { byBytes, capitalised, counted, didYouMean, listed, sortedUnique } from '../../../common/text.ts';
import type { Gap } from '../../model/gap.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { coverageGaps } from '../../model/snapshot/coverage.ts';
import { derive } from '../../model/snapshot/derive.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import type { Answer } from '../bgp/verdict.ts';
import { nodeNames, quoted } from '../bgp/wording.ts';
import { type Allocation, allocationsOf, describeAddress } from './allocation.ts';
import { type Cohort, cohortsOf } from './cohorts.ts';
import { type Serving, servingOf } from './endpoints.ts';
import { originsOfRoute } from './generate/causes.ts';
import { STAND_IN_GAP } from './nodes.ts';
import { describePeer } from './objects/peer.ts';
import type { Pool } from './objects/pool.ts';
import { isLoadBalancer } from './request.ts';
import { isObstacle, layer2Of, type Obstacle, type Route, routesOf } from './routes.ts';
import { setupOf, usesMetalLb } from './setup.ts';

export const PROTOCOLS = ['BGP', 'LAYER2'] as const;
type Protocol = (typeof PROTOCOLS)[number];

/** What some nodes do about one Service in one protocol. In layer 2, `YES` means that one of them answers. */
export interface NodeAnswer {
  readonly protocol: Protocol;
  readonly nodes: readonly string[];
  readonly answer: Answer;
  /** Sentences. */
  readonly explanation: string;
  readonly routes: readonly Route[];
  readonly origins: readonly Origin[];
}

/** Who announces a Service, to whom, and why the others do not. */
export interface Announcement {
  readonly allocation: Allocation;
  readonly answer: Answer;
  /** Sentences. */
  readonly summary: string;
  /** Those that announce come first. A protocol is left out if only the other one advertises the pool. */
  readonly groups: readonly NodeAnswer[];
  readonly gaps: readonly Gap[];
}

type Ruling = Omit<NodeAnswer, 'protocol' | 'nodes'>;

const ANSWER_ORDER: readonly Answer[] = ['YES', 'UNKNOWN', 'NO'];

const announcementByKey = derive((snapshot: Snapshot, key: string): Announcement | undefined => {
  const allocation = allocationsOf(snapshot).get(key);
  return allocation && announce(snapshot, allocation, servingOf(snapshot, allocation.request.service));
});

/** Undefined for a Service that is not MetalLB's. */
export function announcementOf(snapshot: Snapshot, service: KubeObject): Announcement | undefined {
  return announcementByKey(snapshot, namespacedName(service));
}

export function announcementFor(snapshot: Snapshot, { request }: Allocation): Announcement {
  return announcementOf(snapshot, request.service) as Announcement;
}

/** `key` is `namespace/name`. */
export function requireAnnouncement(snapshot: Snapshot, key: string): Announcement {
  const [, namespace, name] = /^([^/]+)\/([^/]+)$/.exec(key) ?? [];
  if (!namespace || !name)
    throw new UserError('BAD_INPUT', `Name the Service as namespace/name, not as ${quoted(key)}.`);
  const announcement = announcementByKey(snapshot, key);
  if (announcement) return announcement;
  const service = snapshot.get(Kind.Service, namespace, name);
  if (!service) {
    const [unread] = coverageGaps(snapshot, [Kind.Service], namespace);
    if (unread) throw new UserError('UNAVAILABLE', `Service ${key} is not known. ${unread.reason}`);
    throw new UserError('NOT_FOUND', `There is no Service ${key}.${didYouMean(key, allocationsOf(snapshot).keys())}`);
  }
  const otherwise = usesMetalLb(snapshot) ? 'its loadBalancerClass is not MetalLB’s' : 'nothing of MetalLB is in view';
  const why = isLoadBalancer(service) ? otherwise : 'its type is not LoadBalancer';
  throw new UserError('NOT_FOUND', `MetalLB has no part in Service ${key}: ${why}.`);
}

/** `serving` may be other than it is, to ask what would happen then. */
export function announce(snapshot: Snapshot, allocation: Allocation, serving: Serving): Announcement {
  const setup = setupOf(snapshot);
  const cohorts = cohortsOf(snapshot);
  const unread = [...setup.gaps, ...coverageGaps(snapshot, [Kind.Node])];
  const gaps = [...unread, ...setup.assumptions, ...(cohorts.some((it) => it.areStandIns) ? [STAND_IN_GAP] : [])];
  if (allocation.denial) {
    // The controller, too, keeps its old pools after a fault.
    const isKnown = unread.length === 0 && setup.faults.length === 0;
    const summary = `${isKnown ? 'It' : 'By what is known, it'} gets no address: ${allocation.denial.clause}.`;
    return { allocation, answer: isKnown ? 'NO' : 'UNKNOWN', summary, groups: [], gaps };
  }
  const advertised = PROTOCOLS.filter((protocol) =>
    (protocol === 'BGP' ? setup.bgpAdvertisements : setup.l2Advertisements).some(({ pools }) =>
      pools.some((pool) => allocation.pools.includes(pool)),
    ),
  );
  const groups = (advertised.length > 0 ? advertised : PROTOCOLS)
    .flatMap((protocol) => joined(cohorts.flatMap((cohort) => answersOf(cohort, protocol, allocation, serving))))
    .sort((a, b) => ANSWER_ORDER.indexOf(a.answer) - ANSWER_ORDER.indexOf(b.answer));
  const found = groups[0]?.answer ?? 'NO';
  const answer = found === 'NO' && unread.length > 0 ? 'UNKNOWN' : found;
  const reason = `The endpoints of ${describeObject(allocation.request.service)} are not known, and are taken to be ready.`;
  return {
    allocation,
    answer,
    summary: summarize(allocation, answer, groups, serving),
    groups,
    gaps: serving === 'ASSUMED' ? [...gaps, { cause: 'NOT_READ', reason }] : gaps,
  };
}

function answersOf(cohort: Cohort, protocol: Protocol, allocation: Allocation, serving: Serving): NodeAnswer[] {
  const rulings = allocation.pools.map((pool) => rulingOn(cohort, protocol, allocation, pool));
  const ruling =
    new Set(rulings.map(({ answer }) => answer)).size > 1 ? dependsOnPool(allocation, rulings) : together(rulings);
  const { nodes, areStandIns } = cohort;
  if (ruling.answer === 'NO' || serving === 'ALL' || serving === 'ASSUMED') return [{ protocol, nodes, ...ruling }];
  const { service } = allocation.request;
  const lacking = (reason: string, key: string): Ruling =>
    refused({ reason, origins: [Field.of(service, 'spec', key)] });
  if (serving === 'NONE') return [{ protocol, nodes, ...lacking('The Service has no ready endpoint.', 'selector') }];
  const hosts = new Set(serving);
  const parts = groupBy(nodes, (node) => areStandIns || hosts.has(node));
  const away = lacking(
    'The Service’s externalTrafficPolicy is Local, and it has no ready endpoint on the node.',
    'externalTrafficPolicy',
  );
  return [...parts].map(([hasEndpoint, some]) => ({ protocol, nodes: some, ...(hasEndpoint ? ruling : away) }));
}

function rulingOn({ profile, uptake }: Cohort, protocol: Protocol, allocation: Allocation, pool: Pool): Ruling {
  const { faults, setup } = profile;
  if (faults.length > 0) {
    const explanation = 'MetalLB refuses its configuration on the node and keeps the old one, which is not known here.';
    return { answer: 'UNKNOWN', explanation, routes: [], origins: faults.map(({ origin }) => origin) };
  }
  if (protocol === 'LAYER2') {
    const found = layer2Of(profile, allocation, pool);
    if (isObstacle(found)) return refused(found);
    return {
      answer: 'YES',
      explanation: 'One of these nodes answers for the address.',
      routes: [],
      origins: found.map(({ spec }) => spec),
    };
  }
  const routes = routesOf(profile, allocation, pool);
  if (isObstacle(routes)) return refused(routes);
  if (uptake === 'IGNORED') {
    const reason = `frr-k8s does not pick up MetalLB’s configuration. It must read the namespace ${setup.frrNamespace}, and the node’s label kubernetes.io/hostname must be its name.`;
    return refused({ reason, origins: [] });
  }
  const origins = routes.flatMap(originsOfRoute);
  if (uptake === 'REFUSED') {
    const explanation = `frr-k8s refuses the node’s configurations and keeps the previous one. MetalLB asks it to announce to ${peersOf(routes)}.`;
    return { answer: 'UNKNOWN', explanation, routes: [], origins };
  }
  return { answer: 'YES', explanation: `Announced to ${peersOf(routes)}.`, routes, origins };
}

function refused({ reason, origins }: Obstacle): Ruling {
  return { answer: 'NO', explanation: reason, routes: [], origins };
}

function dependsOnPool({ pools }: Allocation, rulings: readonly Ruling[]): Ruling {
  const each = rulings.map(({ explanation }, index) => `With pool ${pools[index]?.name}: ${explanation}`);
  return {
    ...together(rulings),
    answer: 'UNKNOWN',
    routes: [],
    explanation: `It depends on the pool. ${each.join(' ')}`,
  };
}

/** The rulings have one answer. */
function together(rulings: readonly Ruling[]): Ruling {
  const origins = rulings.flatMap((ruling) => ruling.origins);
  return {
    answer: rulings[0]?.answer ?? 'NO',
    explanation: [...new Set(rulings.map(({ explanation }) => explanation))].join(' '),
    routes: uniqueBy(
      rulings.flatMap(({ routes }) => routes),
      keyOfRoute,
    ),
    origins: uniqueBy(origins, ({ object, path }) => `${object.kind} ${object.metadata.name} ${path}`),
  };
}

function keyOfRoute({ peer, advertisement, prefix, pool }: Route): string {
  return `${peer.name} ${advertisement.name} ${prefix?.text ?? pool.name}`;
}

/** Takes together the nodes that do the same for the same reason. */
function joined(answers: readonly NodeAnswer[]): NodeAnswer[] {
  const alike = groupBy(answers, ({ explanation, routes }) => `${explanation} ${routes.map(keyOfRoute)}`);
  return [...alike.values()].map((same) => {
    const first = same[0] as NodeAnswer;
    const nodes = same.length > 1 ? concatenated(same.map((it) => it.nodes)).sort(byBytes) : first.nodes;
    return { protocol: first.protocol, nodes, ...together(same) };
  });
}

function peersOf(routes: readonly Route[]): string {
  return listed(sortedUnique(routes.map(({ peer }) => describePeer(peer))));
}

function summarize(allocation: Allocation, answer: Answer, groups: readonly NodeAnswer[], serving: Serving): string {
  const address = describeAddress(allocation);
  if (answer !== 'YES') {
    const nodeCount = new Set(groups.flatMap(({ nodes }) => nodes)).size;
    const told = groups.map(({ nodes, explanation }) =>
      nodes.length < nodeCount ? `${capitalised(nodeNames(nodes))}: ${explanation}` : explanation,
    );
    const reasons = [...new Set(told)].slice(0, 3);
    const lead = answer === 'NO' ? `Nothing announces ${address}.` : `Whether ${address} is announced is not known.`;
    return [lead, ...reasons].join(' ');
  }
  const announcing = groupBy(
    groups.filter((group) => group.answer === 'YES'),
    ({ protocol }) => protocol,
  );
  const ways = [...announcing].map(([protocol, own]) => {
    const count = own.reduce((sum, { nodes }) => sum + nodes.length, 0);
    const nodes = count > 3 ? counted(count, 'node') : listed(own.flatMap((it) => it.nodes).sort(byBytes));
    if (protocol === 'LAYER2') return `in layer 2 by ${count > 1 ? 'one of ' : ''}${nodes}`;
    return `over BGP by ${nodes}, to ${peersOf(own.flatMap(({ routes }) => routes))}`;
  });
  const isUnplaced = serving === 'ASSUMED' && allocation.request.isLocal;
  const verb = allocation.addresses.length > 1 ? 'are' : 'is';
  const subject = allocation.addresses.length > 0 ? address : capitalised(address);
  const doubtful = sortedUnique(groups.flatMap((group) => (group.answer === 'UNKNOWN' ? group.nodes : [])));
  return [
    `${subject} ${verb} announced ${ways.join(', and ')}.`,
    ...(isUnplaced ? ['Of these, only nodes that run its pods take part.'] : []),
    ...(doubtful.length > 0 ? [`${capitalised(nodeNames(doubtful))} may announce it too.`] : []),
  ].join(' ');
}
