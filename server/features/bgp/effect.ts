import { uniqueBy } from '../../../common/collections.ts';
import { sameJson } from '../../../common/json.ts';
import { describeObject, keyOf, refOf } from '../../../common/object.ts';
import { capitalised, counted } from '../../../common/text.ts';
import type { Comparison, Effect } from '../../model/effect.ts';
import type { Gap } from '../../model/gap.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { changedObjects } from '../../model/snapshot/changed-objects.ts';
import { type ChangeEffect, findingGroupChanges, type GroupChange, groupChanges } from './changes.ts';
import { describeExchange } from './exchanges.ts';
import { bgpNodesOf, outcomeOf } from './groups.ts';
import { whyMetalLbIsApart } from './other-speakers.ts';
import { isPredicted } from './prediction.ts';
import { describeRestart } from './restarts.ts';
import { nodeNames } from './wording.ts';

/**
 * Where each node has its own configuration, each is a group, and the text would be too long. The JSON has them all.
 */
const MAX_GROUPS_DESCRIBED = 10;

const EFFECT_WORDS: Readonly<Record<ChangeEffect, string>> = {
  FAILS: 'the configurations will be refused, and the previous one kept',
  STILL_FAILS: 'the configurations are still refused, so the change has no effect',
  CHANGES: 'frr.conf changes',
  RECOVERS: 'the configurations will be taken again',
  ADDED: 'added',
  REMOVED: 'removed',
};

export const bgpEffect: Effect<GroupChange> = {
  id: 'bgp',
  title: 'BGP',
  prepare: ({ before, after }) => findingGroupChanges(before, after),
  compare: ({ before, after }) => groupChanges(before, after),
  headline: (changes) => `BGP changes on ${counted(changes.flatMap(({ nodes }) => nodes).length, 'node')}`,
  describe: (changes) => {
    const omitted = changes.length - MAX_GROUPS_DESCRIBED;
    const described = changes.slice(0, MAX_GROUPS_DESCRIBED).flatMap(describeChange);
    return omitted > 0 ? [...described, `${counted(omitted, 'more group')} of nodes: see -o json.`] : described;
  },
  gaps: (_, comparison) => unjudgedConfigurations(comparison),
};

export function describeChange({ effect, nodes, areStandIns, gained, lost, restarted }: GroupChange): string[] {
  return [
    `${capitalised(nodeNames(nodes))}${areStandIns ? ' (made up, as no Node is in view)' : ''}: ${EFFECT_WORDS[effect]}.`,
    ...restarted.map((restart) => `  Restarts ${describeRestart(restart)}.`),
    ...lost.map((exchange) => `  Stops ${describeExchange(exchange)}.`),
    ...gained.map((exchange) => `  ${effect === 'RECOVERS' ? 'Will be' : 'Starts'} ${describeExchange(exchange)}.`),
  ];
}

/** The effect is a diff of the nodes' frr.conf. Where none can be worked out, a changed configuration is a Gap. */
function unjudgedConfigurations({ before, after }: Comparison): Gap[] {
  const { gone, come } = changedObjects(before, after, [Kind.FrrConfiguration]);
  const changed = uniqueBy(
    [...gone, ...come].filter((object) => !isPredicted(object)),
    keyOf,
  ).filter((object) => !sameJson(before.find(refOf(object))?.spec ?? null, after.find(refOf(object))?.spec ?? null));
  if (changed.length === 0) return [];
  const unused = [before, after].find((side) => outcomeOf(side, []).state === 'UNKNOWN');
  const why =
    outcomeOf(after, []).unread?.reason ??
    (unused && whyMetalLbIsApart(unused)) ??
    (bgpNodesOf(after).size === 0 && 'No Node is among the objects.');
  if (!why) return [];
  return changed.map((object) => ({
    cause: 'NOT_READ',
    reason: `${describeObject(object)} changes, and the nodes’ frr.conf cannot be worked out. ${why}`,
    object: refOf(object),
  }));
}
