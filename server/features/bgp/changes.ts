import { groupBy, lazy, perObject, uniqueBy, without } from '../../../common/collections.ts';
import { valueAt } from '../../../common/field.ts';
import { sameJson } from '../../../common/json.ts';
import { type KubeObject, keyOf } from '../../../common/object.ts';
import { byBytes } from '../../../common/text.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { finished, inTurn, sharedWork, type Work } from '../../model/work.ts';
import { configDiff, markChangedPasswords } from './diff.ts';
import { type Exchange, exchangesOnlyIn } from './exchanges.ts';
import { type Fault, faultsOfGroup } from './faults.ts';
import { type BgpNode, bgpNodesOf, bodyOf, linesOf, type Outcome } from './groups.ts';
import { predictionOf } from './prediction.ts';
import { textOf } from './render/line.ts';
import { type Restart, restartsBetween } from './restarts.ts';

/** The GraphQL schema describes each. */
export const CHANGE_EFFECTS = ['FAILS', 'STILL_FAILS', 'CHANGES', 'RECOVERS', 'ADDED', 'REMOVED'] as const;
export type ChangeEffect = (typeof CHANGE_EFFECTS)[number];

const GRAVEST_FIRST: readonly ChangeEffect[] = ['FAILS', 'STILL_FAILS', 'CHANGES', 'REMOVED', 'RECOVERS', 'ADDED'];

/** Nodes that a draft affects alike. */
export interface GroupChange {
  readonly effect: ChangeEffect;
  readonly nodes: readonly string[];
  /** They are made up, as no Node is in view. */
  readonly areStandIns: boolean;
  /** The first node's frr.conf: empty where there is none, or none that we know. */
  readonly before: string;
  readonly after: string;
  /** Configurations that come to select these nodes, and that no longer do. */
  readonly joined: readonly KubeObject[];
  readonly left: readonly KubeObject[];
  readonly gained: readonly Exchange[];
  readonly lost: readonly Exchange[];
  readonly restarted: readonly Restart[];
  readonly faults: readonly Fault[];
}

interface Move {
  readonly name: string;
  readonly from: BgpNode | undefined;
  readonly to: BgpNode | undefined;
}

const changesFrom = perObject((before: Snapshot) =>
  perObject((after: Snapshot) => sharedWork(() => compareGroups(before, after))),
);

function* compareGroups(before: Snapshot, after: Snapshot): Work<readonly GroupChange[]> {
  const [old, current] = [bgpNodesOf(before), bgpNodesOf(after)];
  if (old === current) return [];
  const moves = [...new Set([...current.keys(), ...old.keys()])]
    .map((name) => ({ name, from: old.get(name), to: current.get(name) }))
    .filter(({ from, to }) => from?.group.outcome !== to?.group.outcome);
  const byGroups = groupBy(moves, ({ from, to }) => `${from?.group.id} ${to?.group.id}`);
  const changes = yield* inTurn(byGroups.values(), (alike) => changeOf(alike, after) ?? []);
  return changes.flat().sort((a, b) => GRAVEST_FIRST.indexOf(a.effect) - GRAVEST_FIRST.indexOf(b.effect));
}

/** What a draft does to the nodes. Each pair of old and new group is worked out once, however many nodes it has. */
export function groupChanges(before: Snapshot, after: Snapshot): readonly GroupChange[] {
  return finished(findingGroupChanges(before, after));
}

/** `groupChanges`, one pair at a time. */
export function findingGroupChanges(before: Snapshot, after: Snapshot): Work<readonly GroupChange[]> {
  return changesFrom(before)(after)();
}

function changeOf(moves: readonly Move[], snapshot: Snapshot): GroupChange | undefined {
  const { from, to } = moves[0] as Move;
  const [old, current] = [from?.group.outcome, to?.group.outcome];
  const effect = effectOf(old, current);
  if (!effect) return undefined;
  const fails = current?.state === 'FAILS';
  // A shared configuration can change hundreds of long files, of which a reader looks at few.
  const texts = lazy(() => {
    const [before, after] = [(from && linesOf(from)) ?? [], (to && linesOf(to)) ?? []];
    return { before: textOf(before), after: textOf(fails ? before : markChangedPasswords(before, after)) };
  });
  const [gained, lost] = fails ? [[], []] : [exchangesOnlyIn(current, old), exchangesOnlyIn(old, current)];
  if (effect === 'CHANGES' && gained.length + lost.length === 0 && texts().before === texts().after) return undefined;
  return {
    effect,
    nodes: moves.map(({ name }) => name),
    areStandIns: !!(to ?? from)?.configurations.some((object) => predictionOf(object)?.standIn),
    get before(): string {
      return texts().before;
    },
    get after(): string {
      return texts().after;
    },
    joined: uniqueBy(
      moves.flatMap((move) => configurationsOnlyOn(move.to, move.from)),
      keyOf,
    ),
    left: uniqueBy(
      moves.flatMap((move) => configurationsOnlyOn(move.from, move.to)),
      keyOf,
    ),
    gained,
    lost,
    restarted: restartsBetween(old, current),
    faults: to ? faultsOfGroup(snapshot, to.group) : [],
  };
}

function effectOf(old: Outcome | undefined, current: Outcome | undefined): ChangeEffect | undefined {
  if (old?.state === 'UNKNOWN' || current?.state === 'UNKNOWN') return undefined;
  if (current?.state === 'FAILS') {
    if (old?.state !== 'FAILS') return 'FAILS';
    // The two outcomes may be those of different nodes of MetalLB's, whose selectors then differ.
    const specsOf = ({ configurations }: Outcome): unknown[] =>
      configurations.map(({ object }) => (predictionOf(object) ? valueAt(object, ['spec', 'bgp']) : object.spec));
    return sameJson(specsOf(old), specsOf(current)) ? undefined : 'STILL_FAILS';
  }
  if (old && current) return old.state === 'FAILS' ? 'RECOVERS' : 'CHANGES';
  // Adding or removing a node whose frr.conf is only the header is not a BGP change.
  const only = old ?? current;
  if (only?.state !== 'VALID' || bodyOf(only).length === 0) return undefined;
  return current ? 'ADDED' : 'REMOVED';
}

function configurationsOnlyOn(node: BgpNode | undefined, other: BgpNode | undefined): KubeObject[] {
  const [own, others] = [node?.configurations ?? [], other?.configurations ?? []];
  const keys = new Set(without(others, own).map(keyOf));
  return without(own, others).filter((object) => !keys.has(keyOf(object)));
}

export interface NodeDiff {
  readonly name: string;
  readonly diff: string;
}

/** The nodes whose frr.conf changes. One that fails keeps its own, and so is not among them. */
export function nodeDiffs(changes: readonly GroupChange[]): NodeDiff[] {
  return changes
    .filter(({ effect, before, after }) => effect !== 'REMOVED' && before !== after)
    .flatMap((change) => {
      const diff = diffOfChange(change);
      return change.nodes.map((name) => ({ name, diff: renameNode(diff, change.nodes[0] ?? '', name) }));
    })
    .sort((a, b) => byBytes(a.name, b.name));
}

/** Of the first node. */
export const diffOfChange = perObject(({ nodes: [name = ''], before, after }: GroupChange): string =>
  configDiff({ name, text: before }, { name, text: after }),
);

function renameNode(diff: string, from: string, to: string): string {
  return diff.replace(/^(--- a\/|\+\+\+ b\/|[ +-]hostname )([^/\n]*)/gm, (whole, lead: string, name: string) =>
    name === from ? `${lead}${to}` : whole,
  );
}
