import { perObject, uniqueBy } from '../../../common/collections.ts';
import type { KubeObject } from '../../../common/object.ts';
import { byBytes } from '../../../common/text.ts';
import type { Gap } from '../../model/gap.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { derive } from '../../model/snapshot/derive.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { generatorOf } from '../bgp/generator.ts';
import { nodeSelectorOf } from '../bgp/select.ts';
import { type Profile, profileOf } from './profile.ts';
import { setupOf } from './setup.ts';
import { standInsFor } from './stand-ins.ts';

/** A node as MetalLB sees it. It stays the very same object through the node's heartbeats. */
export interface SpeakerNode {
  readonly name: string;
  readonly profile: Profile;
  readonly standIn: KubeObject | undefined;
}

export const STAND_IN_GAP: Gap = {
  cause: 'NOT_READ',
  reason: 'No Node is in view, so each any-node stands for all nodes with the labels in its name, if there are any.',
  remedy: 'For a folder, save kubectl get nodes -o yaml in it.',
};

const knownNodes = perObject((_: Profile) => new Map<string, SpeakerNode>());

/** By name. */
export const speakerNodesOf = derive((snapshot: Snapshot): readonly SpeakerNode[] => {
  const setup = setupOf(snapshot);
  const nodes = snapshot.list(Kind.Node);
  if (nodes.length > 0) return nodes.map((node) => speakerNode(node, profileOf(setup, node), undefined));
  // The kinds of node that only the stored selectors tell apart exist after the draft too.
  const base = snapshot.beforeDraft();
  const standIns = uniqueBy([...new Set([base, snapshot])].flatMap(standInsOf), ({ metadata }) => metadata.name);
  return standIns
    .map((node) => speakerNode(node, profileOf(setup, node, true), node))
    .sort((a, b) => byBytes(a.name, b.name));
});

function speakerNode(
  { metadata: { name } }: KubeObject,
  profile: Profile,
  standIn: KubeObject | undefined,
): SpeakerNode {
  const known = knownNodes(profile);
  const key = `${name} ${!standIn}`;
  const node = known.get(key) ?? { name, profile, standIn };
  known.set(key, node);
  return node;
}

function standInsOf(snapshot: Snapshot): KubeObject[] {
  const selectors = snapshot
    .list(Kind.FrrConfiguration)
    .filter((object) => !generatorOf(object))
    .map(nodeSelectorOf)
    .flatMap((read) => ('selector' in read ? [read.selector] : []));
  return standInsFor(setupOf(snapshot), selectors);
}
