import { groupBy, uniqueBy } from '../../../../common/collections.ts';
import type { Endpoint } from '../../../../common/endpoint.ts';
import { UserError } from '../../../../common/errors.ts';
import type { Field } from '../../../../common/field.ts';
import { describeObject } from '../../../../common/object.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import type { Party } from '../../network-policy/parties.ts';
import { type Connection, commonVerdict, Network } from '../../network-policy/passage.ts';
import type { Direction } from '../../network-policy/policy.ts';
import { describePort, isPortNumber, MAX_PORT, type Port } from '../../network-policy/ports.ts';
import type { Verdict } from '../../network-policy/side.ts';
import type { Target } from '../../network-policy/targets.ts';
import { describeDecision, originOf } from '../../network-policy/words.ts';
import { destinationAt, sourceAt } from './ends.ts';
import { nearMissesOf } from './near-misses.ts';

export interface ReachQuestion extends Port {
  readonly from: Endpoint;
  readonly to: Endpoint;
}

/** What one end's policies say. */
export interface ReachSide {
  readonly verdict: Verdict;
  readonly reason: string;
  /** The rule that decides, or the policy that isolates. */
  readonly origin: Field | undefined;
  readonly nearMisses: readonly { readonly message: string; readonly origin: Field }[];
}

/** Pods of the two ends that fare alike. */
export interface ReachPair extends Readonly<Record<Direction, ReachSide>> {
  readonly source: Party;
  readonly target: Target;
  readonly from: string;
  readonly to: string;
  readonly verdict: Verdict;
}

export interface Reach {
  readonly verdict: Verdict;
  readonly summary: string;
  readonly pairs: readonly ReachPair[];
  readonly assumptions: readonly string[];
}

/** Distinct pods of each end. Those of one workload differ only in their addresses and generated labels. */
const MAX_PAIRS = 40_000;

const LEADS = { ALLOWED: 'Allowed', DENIED: 'Denied', UNKNOWN: 'Not known' } as const;

/** May one end connect to the other, by network policies alone? */
export function reachBetween(snapshot: Snapshot, { from, to, ...port }: ReachQuestion): Reach {
  if (!isPortNumber(port.port)) throw new UserError('BAD_INPUT', `A port is a number from 1 to ${MAX_PORT}.`);
  const [source, destination] = [sourceAt(snapshot, from), destinationAt(snapshot, to, port)];
  if (source.parties.length * destination.targets.length > MAX_PAIRS)
    throw new UserError(
      'BAD_INPUT',
      `The two ends make more than ${MAX_PAIRS.toLocaleString('en')} pairs of pods. Name one pod.`,
    );
  const network = new Network(snapshot);
  const decided = source.parties.flatMap((party) =>
    destination.targets.map((target) => {
      const isItself = source.isSingle && destination.isSingle && party.key === target.party.key;
      const ends = isItself ? [party, party].map(withoutPolicies) : [party, target.party];
      const connection = network.connection(
        ends[0] as Party,
        ends[1] as Party,
        target,
        source.family ?? destination.family,
      );
      return { party, target, connection };
    }),
  );
  const alike = groupBy(decided, ({ party, target, connection }) =>
    JSON.stringify([party.name, target.party.name, target.port, connection.verdict]),
  );
  const pairs = [...alike.values()].map((group) => {
    const { party, target, connection } = group[0] as (typeof decided)[number];
    const names = (end: Party): string =>
      alike.size > 1 && end.type === 'pod' && end.template ? describeObject(end.template.field.object) : end.name;
    return { ...explained(network, party, target, connection), from: names(party), to: names(target.party) };
  });
  const verdict = commonVerdict(pairs.map((it) => it.verdict));
  const doubt = decided.find(({ connection }) => connection.verdict === 'UNKNOWN')?.connection.doubts[0]?.reason;
  return {
    verdict,
    summary: `${LEADS[verdict]}: ${destination.problem ?? summaryOf(pairs, verdict, doubt)}`,
    pairs,
    assumptions: assumptionsOf(
      snapshot,
      uniqueBy([...source.parties, ...destination.targets.map(({ party }) => party)], ({ key }) => key),
    ),
  };
}

/** A pod always reaches its own address. */
function withoutPolicies(party: Party): Party {
  return party.type === 'pod' ? { ...party, isUnguarded: true } : party;
}

function explained(
  network: Network,
  source: Party,
  target: Target,
  connection: Connection,
): Omit<ReachPair, 'from' | 'to'> {
  const side = (direction: Direction, party: Party): ReachSide => {
    const decision = connection[direction];
    return {
      verdict: decision.verdict,
      reason:
        party.type === 'pod' ? describeDecision(decision, direction) : 'An address that is no pod’s has no policies.',
      origin: originOf(decision, direction, target.port),
      nearMisses:
        decision.verdict === 'DENIED' && !decision.outcomes[0]?.rule
          ? nearMissesOf(network.snapshot, decision.isolatedBy, direction, source, target)
          : [],
    };
  };
  return {
    source,
    target,
    verdict: connection.verdict,
    egress: side('egress', source),
    ingress: side('ingress', target.party),
  };
}

function summaryOf(pairs: readonly ReachPair[], verdict: Verdict, doubt: string | undefined): string {
  const [first] = pairs;
  if (!first) return 'one end has no pods.';
  if (verdict === 'UNKNOWN') return doubt ?? 'some of the pods get through, and others do not.';
  const way = `${first.source.name} may${verdict === 'DENIED' ? ' not' : ''} connect to ${first.target.party.name}`;
  return `${way} on ${describePort(first.target)}.`;
}

function assumptionsOf(snapshot: Snapshot, parties: readonly Party[]): string[] {
  const isUnplaced = parties.some(({ addresses }) => addresses.length === 0);
  return [
    'The cluster’s network plugin enforces these policies. Kubernetes itself does not.',
    ...(snapshot.coverage(Kind.NetworkPolicy) === 'NOT_READ'
      ? ['No policy outside this view selects either end.']
      : []),
    ...(isUnplaced ? ['A pod whose address is not in view has a private IPv4 address.'] : []),
    ...(parties[0]?.type === 'address' ? ['No load balancer or node replaces the caller’s address on the way.'] : []),
  ];
}
