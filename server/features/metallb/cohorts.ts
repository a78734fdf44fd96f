import { groupBy } from '../../../common/collections.ts';
import { derive } from '../../model/snapshot/derive.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { isMetalLbs } from '../bgp/generator.ts';
import { bgpNodesOf } from '../bgp/groups.ts';
import { speakerNodesOf } from './nodes.ts';
import type { Profile } from './profile.ts';
import { setupOf } from './setup.ts';

/** What frr-k8s does with the configuration that a speaker writes. With another back end it is always `TAKEN`. */
type Uptake = 'TAKEN' | 'REFUSED' | 'IGNORED';

/** Nodes that fare alike with any Service, endpoints apart. */
export interface Cohort {
  readonly profile: Profile;
  readonly uptake: Uptake;
  readonly nodes: readonly string[];
  readonly areStandIns: boolean;
}

// Apart from `cohortsOf`, so that those stay the same through changes to frr.conf.
const uptakesOf = derive((snapshot: Snapshot): readonly Uptake[] => {
  const bgpNodes = setupOf(snapshot).speaker.backEnd === 'frr-k8s' ? bgpNodesOf(snapshot) : undefined;
  return speakerNodesOf(snapshot).map(({ name }) => {
    const node = bgpNodes?.get(name);
    if (!node) return 'TAKEN';
    if (!node.configurations.some((object) => isMetalLbs(object) && object.metadata.name === `metallb-${name}`))
      return 'IGNORED';
    return node.group.outcome.state === 'FAILS' ? 'REFUSED' : 'TAKEN';
  });
});

export const cohortsOf = derive((snapshot: Snapshot): readonly Cohort[] => {
  const uptakes = uptakesOf(snapshot);
  const nodes = speakerNodesOf(snapshot).map((node, index) => ({ ...node, uptake: uptakes[index] ?? 'TAKEN' }));
  return [...groupBy(nodes, ({ profile }) => profile)].flatMap(([profile, alike]) =>
    [...groupBy(alike, ({ uptake }) => uptake)].map(([uptake, same]) => ({
      profile,
      uptake,
      nodes: same.map(({ name }) => name),
      areStandIns: same.some(({ standIn }) => standIn),
    })),
  );
});
