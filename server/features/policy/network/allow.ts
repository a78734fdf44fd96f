// The narrowest policies that would let a denied connection through.
import { Field } from '../../../../common/field.ts';
import { describeObject, type KubeObject } from '../../../../common/object.ts';
import { capitalised, listed } from '../../../../common/text.ts';
import type { Fix } from '../../../model/findings.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { layDraft } from '../../../model/snapshot/draft.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { canonicalPrefix } from '../../bgp/address.ts';
import type { Party, PodParty } from '../../network-policy/parties.ts';
import { DIRECTIONS, type Direction } from '../../network-policy/policy.ts';
import { describePort } from '../../network-policy/ports.ts';
import { PEERS_KEY } from '../../network-policy/read-network-policy.ts';
import { describeRule } from '../../network-policy/words.ts';
import { isGeneratedKey } from '../../workloads/generated-keys.ts';
import { byName } from './checks/selectors.ts';
import { connectionChanges } from './connection-changes.ts';
import { describeGroup, groupsOf, mayCut } from './grouping.ts';
import { type Reach, type ReachPair, type ReachQuestion, reachBetween } from './reach.ts';

/** A fix that a plan has confirmed, or else what must change. */
export interface Remedy {
  readonly fix?: Fix;
  readonly advice?: string;
}

const MAX_NAME_LENGTH = 60;

export function remedyFor(snapshot: Snapshot, question: ReachQuestion, { verdict, pairs }: Reach): Remedy {
  if (verdict !== 'DENIED') return {};
  const denials = pairs.flatMap((pair) =>
    DIRECTIONS.filter((it) => pair[it].verdict === 'DENIED').map((direction) => ({ pair, direction })),
  );
  const objects: KubeObject[] = [];
  for (const { pair, direction } of denials) objects.push(policyAllowing(snapshot.edit(objects), pair, direction));
  const after = layDraft(snapshot, { objects, deletions: [] });
  const left = reachBetween(after, question);
  if (left.verdict !== 'ALLOWED') {
    const rule = left.pairs
      .flatMap((pair) => DIRECTIONS.map((it) => pair[it]))
      .find((it) => it.verdict === 'DENIED')?.origin;
    return {
      advice: rule
        ? `No NetworkPolicy overrides ${describeRule(rule)}. That rule must change, or one before it must allow this.`
        : `A new rule would not settle it. ${left.summary}`,
    };
  }
  const { changes } = connectionChanges({ before: snapshot, after });
  const [cut] = groupsOf(changes.filter(mayCut));
  if (cut)
    return {
      advice: `A first NetworkPolicy for these pods would close all else, so the baseline must change instead. ${describeGroup(cut)}`,
    };
  const description = `Adds ${listed(objects.map(describeObject))}. ${groupsOf(changes).map(describeGroup).join(' ')}`;
  return { fix: { title: `Allow ${describePort(pairs[0]?.target ?? question)}`, description, objects, deletions: [] } };
}

function policyAllowing(snapshot: Snapshot, { source, target }: ReachPair, direction: Direction): KubeObject {
  const [own, other] = (direction === 'egress' ? [source, target.party] : [target.party, source]) as [PodParty, Party];
  const wanted = `${shortName(own)}-${PEERS_KEY[direction]}-${shortName(other)}`
    .slice(0, MAX_NAME_LENGTH)
    .replace(/-+$/, '');
  let name = wanted;
  for (let count = 2; snapshot.get(Kind.NetworkPolicy, own.namespace, name); count += 1) name = `${wanted}-${count}`;
  const rule = {
    [PEERS_KEY[direction]]: [peerFor(other, own.namespace)],
    ports: [{ protocol: target.protocol, port: target.port }],
  };
  return {
    apiVersion: 'networking.k8s.io/v1',
    kind: 'NetworkPolicy',
    metadata: { name, namespace: own.namespace },
    spec: { podSelector: selectorFor(own), policyTypes: [capitalised(direction)], [direction]: [rule] },
  };
}

function peerFor(party: Party, home: string): object {
  if (party.type === 'address') return { ipBlock: { cidr: party.addresses.map(canonicalPrefix)[0] } };
  return {
    ...(party.namespace !== home && { namespaceSelector: byName(party.namespace) }),
    podSelector: selectorFor(party),
  };
}

/** A workload's own selector, which unlike its other labels stays the same from one version to the next. */
function selectorFor({ owner, labels }: PodParty): object {
  const own = owner ? Field.of(owner, 'spec', 'selector', 'matchLabels').textMap() : {};
  const entries = Object.entries(Object.keys(own).length > 0 ? own : labels.known);
  return { matchLabels: Object.fromEntries(entries.filter(([key]) => !isGeneratedKey(key))) };
}

function shortName(party: Party): string {
  return ((party.type === 'pod' && party.owner?.metadata.name) || party.name)
    .toLowerCase()
    .replaceAll(/[^a-z\d]+/g, '-');
}
