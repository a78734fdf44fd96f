import { groupBy, perObject, uniqueBy } from '../../../../common/collections.ts';
import { type Check, once, placeOf } from '../../../model/checks.ts';
import { type Finding, identityOf } from '../../../model/findings.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { inTurn, sharedWork, type Work } from '../../../model/work.ts';
import {
  distinctConfigurationsOf,
  groupingNodes,
  type NodeGroup,
  namesOf,
  nodeGroupsOf,
  type Outcome,
  validated,
} from '../groups.ts';
import type { Configuration, NeighborEntry } from '../validate/entries.ts';
import { nodeNames } from '../wording.ts';

/** Makes a check of a rule about one configuration by itself. */
export function forEachConfiguration(rule: (configuration: Configuration) => readonly Finding[]): Check {
  const remembered = perObject(rule);
  return once((snapshot) =>
    uniqueBy(
      distinctConfigurationsOf(snapshot).flatMap((object) => remembered(validated(snapshot, object))),
      (finding) => `${placeOf(finding)} ${finding.message}`,
    ),
  );
}

/** Makes a check of a rule about a valid merge. Each finding is raised once, and names the nodes that it holds on. */
export function forEachMerge(rule: (outcome: Outcome) => readonly Finding[]): Check {
  const remembered = perObject(rule);
  const judging = perObject((groups: readonly NodeGroup[]) =>
    sharedWork(() => inTurn(groups, ({ outcome }) => outcome.state === 'VALID' && remembered(outcome))),
  );
  function* prepare(snapshot: Snapshot): Work {
    yield* judging(yield* groupingNodes(snapshot))();
  }
  const run = (snapshot: Snapshot): Finding[] => {
    const hits = nodeGroupsOf(snapshot)
      .filter(({ outcome }) => outcome.state === 'VALID')
      .flatMap((group) => remembered(group.outcome).map((finding) => ({ finding, group })));
    return [...groupBy(hits, ({ finding }) => identityOf(finding)).values()].map((same) => {
      const finding = same[0]?.finding as Finding;
      const nodes = namesOf([...new Set(same.map(({ group }) => group))]);
      return { ...finding, message: `On ${nodeNames(nodes)}, ${finding.message}` };
    });
  };
  return { ...once(run), prepare };
}

export function neighborEntries({ routers }: Configuration): NeighborEntry[] {
  return routers.flatMap(({ neighbors }) => neighbors);
}
