import { groupBy } from '../../../common/collections.ts';
import { describeObject } from '../../../common/object.ts';
import { capitalised } from '../../../common/text.ts';
import { type Finding, identityOf } from '../../model/findings.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { derive } from '../../model/snapshot/derive.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { report } from './catalogue.ts';
import {
  bgpNodesOf,
  configurationsOf,
  faultsOfAllNodes,
  type NodeGroup,
  namesOf,
  nodeGroupsOf,
  selectingConfigurations,
  validated,
} from './groups.ts';
import { isPredicted } from './prediction.ts';
import { keepTheirConfiguration, metalLbKeepsItsConfiguration, nodeNames } from './wording.ts';

/** Something that makes the daemon refuse a node's configurations: an invalid field, or a conflict. */
export interface Fault {
  /** As its stage raised it. `isConflict` tells whether it has two sides. */
  readonly cause: Finding;
  /** The same, with the nodes named in its message. */
  readonly finding: Finding;
  readonly nodes: readonly string[];
}

/** Each once, however many groups it fails, by the finding's identity. */
export const faultsOf = derive((snapshot: Snapshot): ReadonlyMap<string, Fault> => {
  const selected = selectingConfigurations(snapshot);
  const unselected = configurationsOf(snapshot).filter((object) => !selected.has(object) && !isPredicted(object));
  const dormant = [
    ...faultsOfAllNodes(snapshot),
    ...unselected
      .flatMap((object) => validated(snapshot, object).findings)
      .filter(({ severity }) => severity === 'ERROR'),
  ];
  const hits = [
    ...nodeGroupsOf(snapshot).flatMap((group) => group.outcome.faults.map((cause) => ({ cause, groups: [group] }))),
    ...dormant.map((cause) => ({ cause, groups: [] })),
  ];
  const faults = new Map<string, Fault>();
  for (const [identity, same] of groupBy(hits, ({ cause }) => identityOf(cause))) {
    const cause = same[0]?.cause as Finding;
    const nodes = namesOf(same.flatMap(({ groups }) => groups));
    const kept = isMetalLbs(cause) ? metalLbKeepsItsConfiguration(nodes) : keepTheirConfiguration(nodes);
    const effect = nodes.length > 0 ? kept : 'No known node is affected yet.';
    const { code, severity, origin, subject, related, fixes } = cause;
    const finding = { code, severity, origin, subject, related, fixes, message: `${cause.message} ${effect}` };
    faults.set(identity, { cause, finding, nodes });
  }
  return faults;
});

export function faultsOfGroup(snapshot: Snapshot, { outcome }: NodeGroup): Fault[] {
  const faults = faultsOf(snapshot);
  return outcome.faults.flatMap((cause) => faults.get(identityOf(cause)) ?? []);
}

function isMetalLbs({ code }: Finding): boolean {
  return code.startsWith('metallb/');
}

/** MetalLB's own checks raise its faults, as it has them with any back end. */
export function checkRefusals(snapshot: Snapshot): Finding[] {
  return [...faultsOf(snapshot).values()].map(({ finding }) => finding).filter((finding) => !isMetalLbs(finding));
}

/**
 * Reports a draft that brings more nodes under an existing fault, as by relabelling one. The fault's own finding is not
 * new, so a plan would not show it.
 */
export function checkFaultsOnMoreNodes(snapshot: Snapshot): Finding[] {
  const before = snapshot.beforeDraft();
  const known = faultsOf(before);
  if (before === snapshot || known.size === 0 || snapshot.list(Kind.Node).length === 0) return [];
  const nodesBefore = bgpNodesOf(before);
  return nodeGroupsOf(snapshot).flatMap(({ nodes, outcome: { faults } }) => {
    const newlyHit = nodes.filter(({ metadata }) => nodesBefore.get(metadata.name)?.group.outcome.state !== 'FAILS');
    const [[object], [fault]] = [newlyHit, faults];
    if (!object || !fault || !faults.every((one) => known.has(identityOf(one)))) return [];
    const names = nodeNames(newlyHit.map(({ metadata }) => metadata.name));
    const message = `${capitalised(names)} would stop taking BGP changes, through a fault that ${describeObject(fault.origin.object)} already has. ${fault.message}`;
    const related = [fault.origin, ...fault.related];
    return [report('bgp/fault-reaches-more-nodes', { object, path: ['metadata', 'labels'] }, { message, related })];
  });
}
