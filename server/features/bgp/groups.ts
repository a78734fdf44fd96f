import { concatenated, perObject, uniqueBy } from '../../../common/collections.ts';
import { UserError } from '../../../common/errors.ts';
import { type KubeObject, refOf } from '../../../common/object.ts';
import { byBytes, didYouMean } from '../../../common/text.ts';
import { digestOf } from '../../model/digest.ts';
import { type Finding, identityOf } from '../../model/findings.ts';
import { describeGap, type Gap } from '../../model/gap.ts';
import { Kind } from '../../model/kube/kinds.ts';
import { coverageGaps, explainCoverage } from '../../model/snapshot/coverage.ts';
import { derive, deriveInUnits } from '../../model/snapshot/derive.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { inTurn, type Work } from '../../model/work.ts';
import { type Daemon, daemonOf } from './daemon.ts';
import { merge } from './merge/merge.ts';
import type { Merged } from './merge/merged.ts';
import { otherSpeakerGaps, whyMetalLbIsApart } from './other-speakers.ts';
import { type Doubt, likenessOf, predictionOf } from './prediction.ts';
import { type Line, textOf } from './render/line.ts';
import { renderBody, renderHeader } from './render/render.ts';
import { nodeSelectorOf, type Selection, selectNodes } from './select.ts';
import type { Configuration } from './validate/entries.ts';
import { validate } from './validate/validate.ts';
import { reportAt } from './wording.ts';

/**
 * `FAILS`: the daemon or MetalLB refuses the configurations, and the nodes keep what they had. `UNKNOWN`: they cannot be
 * listed, or BGP does not go through frr-k8s.
 */
export const GROUP_STATES = ['VALID', 'FAILS', 'UNKNOWN'] as const;
export type GroupState = (typeof GROUP_STATES)[number];

/** What the daemon makes of one set of configurations. It stays the same object while nodes come and go. */
export interface Outcome {
  readonly state: GroupState;
  readonly daemon: Daemon;
  readonly configurations: readonly Configuration[];
  readonly merged: Merged;
  readonly faults: readonly Finding[];
  /** What we could not see, and might make the real outcome differ. */
  readonly gaps: readonly Gap[];
  /** The one of `gaps` that says that further configurations may exist, if so. */
  readonly unread: Gap | undefined;
  /** About what MetalLB advertises. */
  readonly doubts: readonly Doubt[];
  /** Set if the nodes fail because MetalLB refuses its own objects, and so passes nothing new to the daemon. */
  readonly isRefusedByMetalLb: boolean;
}

/** Nodes that get the same frr.conf but for the hostname. */
export interface NodeGroup extends Selection {
  readonly id: string;
  /** Of the first node's configurations. */
  readonly outcome: Outcome;
}

/** Those that the daemon reads, by name. */
export const configurationsOf = derive((snapshot: Snapshot): readonly KubeObject[] =>
  snapshot
    .list(Kind.FrrConfiguration, daemonOf(snapshot).namespace)
    .toSorted((a, b) => byBytes(a.metadata.name, b.metadata.name)),
);

/** The same, with one for all that MetalLB writes alike. */
export function distinctConfigurationsOf(snapshot: Snapshot): KubeObject[] {
  return uniqueBy(configurationsOf(snapshot), likenessOf);
}

/** The Nodes or, where there is none and MetalLB is in use, one made-up node of each kind. */
const nodesOf = derive((snapshot: Snapshot): readonly KubeObject[] => {
  const nodes = snapshot.list(Kind.Node);
  return nodes.length > 0 ? nodes : configurationsOf(snapshot).flatMap((object) => predictionOf(object)?.standIn ?? []);
});

const validatedByKey = derive((snapshot: Snapshot, key: string): Configuration | undefined => {
  const slash = key.indexOf('/');
  const object = snapshot.get(Kind.FrrConfiguration, key.slice(0, slash), key.slice(slash + 1));
  return object && validate(object, snapshot);
});

const keyOfConfiguration = perObject(
  ({ metadata }: KubeObject): string => `${metadata.namespace ?? ''}/${metadata.name}`,
);

/** `object` must be in the Snapshot. */
export function validated(snapshot: Snapshot, object: KubeObject): Configuration {
  return validatedByKey(snapshot, keyOfConfiguration(object)) as Configuration;
}

/** Faults that fail every node, whichever configurations select it. */
export const faultsOfAllNodes = derive((snapshot: Snapshot): readonly Finding[] => {
  const selectorFaults = configurationsOf(snapshot).flatMap((object) => {
    const read = nodeSelectorOf(object);
    if ('selector' in read) return [];
    const message = `The node selector cannot be read: ${read.fault}. That stops the daemon on every node, selected or not.`;
    return [reportAt('bgp/invalid-node-selector', read.field, message)];
  });
  return [...daemonOf(snapshot).faults, ...selectorFaults];
});

const outcomeByKeys = derive((snapshot: Snapshot, ...keys: string[]): Outcome => {
  const daemon = daemonOf(snapshot);
  const configurations = keys.flatMap((key) => validatedByKey(snapshot, key) ?? []);
  const merged = merge(configurations);
  const findings = configurations.flatMap((configuration) => configuration.findings);
  const errors = findings.filter(({ severity }) => severity === 'ERROR');
  const predictions = configurations.flatMap(({ object }) => predictionOf(object) ?? []);
  const refusals = predictions.flatMap((prediction) => prediction.faults);
  const faults = uniqueBy([...faultsOfAllNodes(snapshot), ...refusals, ...errors, ...merged.faults], identityOf);
  const coverage = snapshot.coverage(Kind.FrrConfiguration, daemon.namespace);
  const [unread] = coverageGaps(snapshot, [Kind.FrrConfiguration], daemon.namespace);
  const gaps: Gap[] = [
    ...[unread, daemon.gap].filter((gap) => gap !== undefined),
    ...predictions.flatMap((prediction) => prediction.gaps),
    ...otherSpeakerGaps(snapshot),
    ...findings
      .filter(({ code }) => code === 'bgp/password-unknown')
      .map(
        ({ message, origin }): Gap => ({
          cause: 'NOT_READ',
          reason: message,
          object: refOf(origin.object),
          path: origin.path,
        }),
      ),
  ];
  const isBlind = coverage === 'LOADING' || (coverage === 'FORBIDDEN' && configurationsOf(snapshot).length === 0);
  const apart = whyMetalLbIsApart(snapshot);
  const isUnused = apart !== undefined && !daemon.daemonSet && configurationsOf(snapshot).length === 0;
  const readable = isBlind || isUnused ? 'UNKNOWN' : 'VALID';
  const state = faults.length > 0 ? 'FAILS' : readable;
  const doubts: Doubt[] = [
    ...predictions.flatMap((prediction) => prediction.doubts),
    ...(apart ? [{ reason: apart, answer: 'NO', isDetail: true } as const] : []),
  ];
  return {
    state,
    daemon,
    configurations,
    merged,
    faults,
    gaps,
    unread,
    doubts,
    isRefusedByMetalLb: refusals.length > 0,
  };
});

export function outcomeOf(snapshot: Snapshot, configurations: readonly KubeObject[]): Outcome {
  return outcomeByKeys(snapshot, ...configurations.map(keyOfConfiguration));
}

const selectionsOf = derive((snapshot: Snapshot) => selectNodes(configurationsOf(snapshot), nodesOf(snapshot)));

/** In the order of their first nodes. */
export const nodeGroupsOf = deriveInUnits((snapshot: Snapshot): readonly NodeGroup[] =>
  selectionsOf(snapshot).map((selection) => {
    const [configurations = []] = selection.selecting;
    return { ...selection, id: groupIdOf(configurations), outcome: outcomeOf(snapshot, configurations) };
  }),
);

/** `nodeGroupsOf`, one configuration or merge at a time. */
export function* groupingNodes(snapshot: Snapshot): Work<readonly NodeGroup[]> {
  if (!(yield* nodeGroupsOf.isRemembered(snapshot))) {
    yield* inTurn(distinctConfigurationsOf(snapshot), (object) => validated(snapshot, object));
    yield* inTurn(selectionsOf(snapshot), ({ selecting: [configurations = []] }) =>
      outcomeOf(snapshot, configurations),
    );
  }
  return nodeGroupsOf(snapshot);
}

function groupIdOf(configurations: readonly KubeObject[]): string {
  return digestOf(configurations.map(keyOfConfiguration)).slice(0, 12);
}

/** Those that select any of its nodes. MetalLB's, of which there is one for each node, come last. */
export const configurationsIn = perObject(({ selecting }: NodeGroup): readonly KubeObject[] =>
  [...new Set(concatenated([...new Set(selecting)]))].sort(
    (a, b) => Number(!!predictionOf(a)) - Number(!!predictionOf(b)),
  ),
);

export interface BgpNode {
  readonly object: KubeObject;
  readonly name: string;
  readonly group: NodeGroup;
  /** Those that select it. */
  readonly configurations: readonly KubeObject[];
}

/** By name, in order. */
export const bgpNodesOf = derive((snapshot: Snapshot): ReadonlyMap<string, BgpNode> => {
  const nodes = nodeGroupsOf(snapshot).flatMap((group) =>
    group.nodes.map((object, index) => ({
      object,
      name: object.metadata.name,
      group,
      configurations: group.selecting[index] ?? [],
    })),
  );
  return new Map(nodes.sort((a, b) => byBytes(a.name, b.name)).map((node) => [node.name, node]));
});

export function requireNode(snapshot: Snapshot, name: string): BgpNode {
  const nodes = bgpNodesOf(snapshot);
  const node = nodes.get(name);
  if (node) return node;
  if (snapshot.lacks(Kind.Node, undefined, name)) {
    throw new UserError('NOT_FOUND', `There is no node "${name}".${didYouMean(name, nodes.keys())}`);
  }
  const reason = explainCoverage(snapshot.coverage(Kind.Node), Kind.Node);
  throw new UserError('UNAVAILABLE', `Node "${name}" is not known: ${reason}.`);
}

/** Those that select some node. */
export const selectingConfigurations = derive((snapshot: Snapshot): ReadonlySet<KubeObject> => {
  const objects = new Set<KubeObject>();
  for (const { selecting } of selectionsOf(snapshot)) {
    for (const configurations of new Set(selecting)) for (const object of configurations) objects.add(object);
  }
  return objects;
});

export function namesOf(groups: readonly NodeGroup[]): string[] {
  return groups.flatMap(({ nodes }) => nodes.map(({ metadata }) => metadata.name)).sort(byBytes);
}

export const bodyOf = perObject(({ merged, daemon }: Outcome): readonly Line[] => renderBody(merged, daemon));

/** A node's frr.conf, unless its configurations fail or are unknown. */
export function linesOf({ object, group: { outcome } }: BgpNode): Line[] | undefined {
  return outcome.state === 'VALID' ? [...renderHeader(object, outcome.daemon), ...bodyOf(outcome)] : undefined;
}

export function nameFilter(text: string): (object: KubeObject) => boolean {
  const wanted = text.trim().toLowerCase();
  return ({ metadata }) => metadata.name.includes(wanted);
}

/** Failing groups first. `text` is looked for in the names of nodes and configurations. */
export function findGroups(snapshot: Snapshot, text = ''): NodeGroup[] {
  const fits = nameFilter(text);
  return nodeGroupsOf(snapshot)
    .filter((group) => group.nodes.some(fits) || configurationsIn(group).some(fits))
    .sort((a, b) => Number(b.outcome.state === 'FAILS') - Number(a.outcome.state === 'FAILS'));
}

export function configOf(node: BgpNode): string | undefined {
  const lines = linesOf(node);
  return lines && textOf(lines);
}

export function gapsOfAllGroups(snapshot: Snapshot): Gap[] {
  const outcomes = [outcomeOf(snapshot, []), ...nodeGroupsOf(snapshot).map(({ outcome }) => outcome)];
  return uniqueBy(
    outcomes.flatMap(({ gaps }) => gaps),
    describeGap,
  );
}
