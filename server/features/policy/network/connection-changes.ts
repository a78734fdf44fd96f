import { groupBy, perObject, uniqueBy } from '../../../../common/collections.ts';
import { Budget } from '../../../model/budget.ts';
import type { Comparison } from '../../../model/effect.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { addressesOfNode, namespaceFits } from '../../network-policy/matching.ts';
import type { Party } from '../../network-policy/parties.ts';
import { type Connection, decide, Network, type Passage, portsOf } from '../../network-policy/passage.ts';
import { hasNetworkPolicies, isIsolated, type Selecting } from '../../network-policy/policies.ts';
import { DIRECTIONS, type Direction } from '../../network-policy/policy.ts';
import { cutBy, joined, type PortRange } from '../../network-policy/ports.ts';
import type { Verdict } from '../../network-policy/side.ts';
import { type ComparedPod, ComparedPods, namespacesTouched } from './compared-pods.ts';
import { joinedRanges, outsideRanges, partyOfRange } from './outside.ts';

/** The ports between two ends that change in one way. UNKNOWN on both sides means that what it depends on changes. */
export interface ConnectionChange {
  readonly from: Party;
  readonly to: Party;
  readonly ports: readonly PortRange[];
  readonly before: Verdict;
  readonly after: Verdict;
  /** What an UNKNOWN depends on. */
  readonly doubt: string | undefined;
  /** One end is a pod that a policy guards, and that is not in view. */
  readonly guardsUnseen: boolean;
}

export interface ConnectionChanges {
  readonly changes: readonly ConnectionChange[];
  /** The pods whose labels or ports, or the policies over which, differ. */
  readonly affected: readonly ComparedPod[];
  readonly isComplete: boolean;
}

type Pair<Value> = readonly [before: Value, after: Value];
type Shift = Pick<ConnectionChange, 'ports' | 'before' | 'after' | 'doubt'>;

const MAX_PAIRS = 200_000;

const remembered = perObject((before: Snapshot) => perObject((after: Snapshot) => compare({ before, after })));

/** The connections that network policies would cut or open, among the pods that stay or are succeeded, and outside addresses. */
export function connectionChanges({ before, after }: Comparison): ConnectionChanges {
  return remembered(before)(after);
}

function compare(comparison: Comparison): ConnectionChanges {
  const touched =
    hasNetworkPolicies(comparison.before) || hasNetworkPolicies(comparison.after) ? namespacesTouched(comparison) : [];
  if (touched.length === 0) return { changes: [], affected: [], isComplete: true };
  const networks = [new Network(comparison.before), new Network(comparison.after)] as const;
  const pods = new ComparedPods(comparison);
  const { namespaces } = pods;
  const budget = new Budget(MAX_PAIRS);
  const done = new Set<string>();
  const changes: ConnectionChange[] = [];
  const affected = new Set<ComparedPod>();

  function lookAt(from: ComparedPod, to: ComparedPod): void {
    const key = `${from.before.key} ${from.after.key} ${to.before.key} ${to.after.key}`;
    const isItself = from === to && (!from.after.owner || from.after.owner.kind === 'Pod');
    if (isItself || done.has(key) || !budget.spend(1)) return;
    done.add(key);
    const guardsUnseen = from.isUnseenSubject || to.isUnseenSubject;
    for (const shift of shiftsOf(networks, [from.before, from.after], [to.before, to.after]))
      changes.push({ from: from.after, to: to.after, guardsUnseen, ...shift });
  }

  for (const pod of (touched === 'all' ? namespaces : touched).flatMap((it) => pods.in(it))) {
    for (const direction of DIRECTIONS) {
      const over = [networks[0].over(pod.before, direction), networks[1].over(pod.after, direction)] as const;
      if (budget.exhausted || (!pod.isChanged && isSame(over) && !namesNodes(over, direction))) continue;
      affected.add(pod);
      changes.push(...outsideChanges(networks, pod, over, direction));
      const mayDiffer = pod.isChanged ? () => true : peersThatMayDiffer(over, direction);
      for (const others of namespaces.map((it) => pods.in(it)).filter(([first]) => first && mayDiffer(first)))
        for (const other of others)
          lookAt(...((direction === 'egress' ? [pod, other] : [other, pod]) as [ComparedPod, ComparedPod]));
    }
  }
  // Workloads that merge into one can each bring the same change.
  const distinct = uniqueBy(changes, (it) => JSON.stringify([it.from.key, it.to.key, it.before, it.after, it.ports]));
  return { changes: distinct, affected: [...affected], isComplete: !budget.exhausted };
}

function isSame([was, is]: Pair<Selecting>): boolean {
  const isKept = ({ policy, selects }: Selecting['policies'][number], index: number): boolean =>
    is.policies[index]?.policy === policy && is.policies[index].selects === selects;
  return was.policies.length === is.policies.length && was.policies.every(isKept) && doubtsIn(was) === doubtsIn(is);
}

function doubtsIn({ doubts }: Pick<Selecting, 'doubts'>): string {
  return [...new Set(doubts.map(({ reason }) => reason))].sort().join(' ');
}

function namesNodes(over: Pair<Selecting>, direction: Direction): boolean {
  return over.some(({ policies }) =>
    policies.some(({ policy }) =>
      policy.rules[direction].some(({ peers }) => peers.some(({ type }) => type === 'nodes')),
    ),
  );
}

/** Whether the pods of a namespace, given one of them, could be treated differently. Only the rules that come or go count. */
function peersThatMayDiffer([was, is]: Pair<Selecting>, direction: Direction): (pod: ComparedPod) => boolean {
  const differing = [...was.policies, ...is.policies].filter(({ policy }) =>
    [was, is].some(({ policies }) => !policies.some((it) => it.policy === policy)),
  );
  const keepsIsolation =
    (isIsolated(was) && isIsolated(is)) || differing.every(({ policy }) => policy.tier !== 'NAMESPACE');
  if (!keepsIsolation || doubtsIn(was) !== doubtsIn(is)) return () => true;
  const rules = differing.flatMap(({ policy }) => policy.rules[direction]);
  return ({ before, after }) =>
    rules.some(
      ({ peers }) =>
        peers.length === 0 ||
        peers.some((peer) => peer.type !== 'pods' || namespaceFits(peer, before) || namespaceFits(peer, after)),
    );
}

function outsideChanges(
  networks: Pair<Network>,
  pod: ComparedPod,
  over: Pair<Selecting>,
  direction: Direction,
): ConnectionChange[] {
  const nodes = namesNodes(over, direction) ? networks[1].snapshot.list(Kind.Node).flatMap(addressesOfNode) : [];
  const own = [pod.before, pod.after] as const;
  const shifts = outsideRanges(over, direction, nodes).flatMap((range) => {
    const outside = [partyOfRange(range), partyOfRange(range)] as const;
    const found = direction === 'egress' ? shiftsOf(networks, own, outside) : shiftsOf(networks, outside, own);
    return found.map((shift) => ({ range, shift }));
  });
  return joinedRanges(shifts, ({ shift }) => JSON.stringify(shift)).map(({ range, shift }) => {
    const ends =
      direction === 'egress'
        ? { from: pod.after, to: partyOfRange(range) }
        : { from: partyOfRange(range), to: pod.after };
    return { ...ends, ...shift, guardsUnseen: pod.isUnseenSubject };
  });
}

function shiftsOf(networks: Pair<Network>, from: Pair<Party>, to: Pair<Party>): Shift[] {
  const passages: Pair<Passage> = [networks[0].passage(from[0], to[0]), networks[1].passage(from[1], to[1])];
  const pieces = cutBy(passages.flatMap(portsOf)).flatMap((range) => {
    const [was, is] = [decide(passages[0], range), decide(passages[1], range)];
    if (groundsOf(was) === groundsOf(is)) return [];
    return { range, before: was.verdict, after: is.verdict, doubt: [...is.doubts, ...was.doubts][0]?.reason };
  });
  return [...groupBy(pieces, ({ before, after }) => `${before} ${after}`).values()].map((alike) => {
    const { range, ...shift } = alike[0] as (typeof pieces)[number];
    return { ...shift, ports: joined(alike.map((it) => it.range)) };
  });
}

/** Two UNKNOWNs are the same only if they hang on the same things, and the rules that are understood say the same. */
function groundsOf(connection: Connection): string {
  if (connection.verdict !== 'UNKNOWN') return connection.verdict;
  const said = DIRECTIONS.map((it) =>
    [true, false].map((allows) => connection[it].outcomes.some((outcome) => outcome.allows === allows)),
  );
  return `${doubtsIn(connection)} ${said}`;
}
