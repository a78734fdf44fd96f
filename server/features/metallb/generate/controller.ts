import { perObject } from '../../../../common/collections.ts';
import { type FieldPath, type Origin, valueAt } from '../../../../common/field.ts';
import { type KubeObject, refOf } from '../../../../common/object.ts';
import type { Controller } from '../../../model/controller.ts';
import { digestOf } from '../../../model/digest.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import { coverageGaps } from '../../../model/snapshot/coverage.ts';
import { derive } from '../../../model/snapshot/derive.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { isMetalLbs } from '../../bgp/generator.ts';
import { withPrediction } from '../../bgp/prediction.ts';
import { type SpeakerNode, STAND_IN_GAP } from '../nodes.ts';
import { METALLB_KINDS, setupOf } from '../setup.ts';
import { STAND_IN_LABEL } from '../stand-ins.ts';
import { causesOf } from './causes.ts';
import { type Caveats, caveatsOf, outdatedBy, unexplained } from './caveats.ts';
import { type Output, outputsOf } from './outputs.ts';
import { bgpSpecOf } from './spec.ts';

const NO_CAVEATS: Caveats = { gaps: [], doubts: [] };

/** Puts in place the FRRConfiguration `metallb-NODE` that each node's speaker writes. */
export const speakerController: Controller = { generates: [Kind.FrrConfiguration], reconcile };

function reconcile(after: Snapshot, before: Snapshot): Snapshot {
  const completed = after.edit(asStored(after));
  if (after === before) return completed;
  // One that the draft brings was exported from a cluster, together with its inputs.
  const live = liveConfigurations(after).filter((object) => before.find(refOf(object)));
  if (live.length > 0 && isBlind(before)) {
    const caveats = outdatedBy(before, after);
    return caveats ? completed.edit(live.map((object) => outdated(object, caveats))) : completed;
  }
  const [was, is] = [outputsOf(before), outputsOf(after)];
  if (was === is) return completed;
  const earlier = new Map([...was].map(([node, output]) => [node.name, output]));
  const written: KubeObject[] = [];
  const removed: KubeObject[] = [];
  const current = new Map([...is].map((entry) => [entry[0].name, entry]));
  for (const object of live) {
    const name = object.metadata.name.replace(/^metallb-/, '');
    const [[node, output] = [], old] = [current.get(name), earlier.get(name)];
    if (output?.profile.faults.length || isUnchanged(old, output)) continue;
    removed.push(object);
    if (node && output && bgpSpecOf(output)) written.push(predicted(node, output, unexplained(object, old)));
  }
  // Where the last peer goes, the stand-ins stay, so that the plan shows their diffs.
  const emptied = hasPeers(before) && !hasPeers(after) ? [...is].filter(([node]) => node.standIn) : [];
  return completed.edit([...written, ...emptied.map(([node, output]) => predicted(node, output))], removed.map(refOf));
}

const liveConfigurations = derive((snapshot: Snapshot) => snapshot.list(Kind.FrrConfiguration).filter(isMetalLbs));

function hasPeers(snapshot: Snapshot): boolean {
  return setupOf(snapshot).peers.length > 0;
}

/** Whether live configurations were made from more than is in view. */
function isBlind(snapshot: Snapshot): boolean {
  const { speaker, pools } = setupOf(snapshot);
  const hasRouters = liveConfigurations(snapshot).some((object) => valueAt(object, ['spec', 'bgp', 'routers', 0]));
  const unread = [
    ...coverageGaps(snapshot, METALLB_KINDS, speaker.namespace),
    ...coverageGaps(snapshot, [Kind.Service, Kind.Node]),
  ];
  return unread.length > 0 || (hasRouters && !hasPeers(snapshot) && pools.length === 0);
}

/** A speaker that recovers from a fault writes anew, whatever it had kept. */
function isUnchanged(old: Output | undefined, output: Output | undefined): boolean {
  const contentOf = (it: Output | undefined): string => (it ? digestOfSpec(it) : digestOf(undefined));
  return old === output || (!old?.profile.faults.length && contentOf(old) === contentOf(output));
}

const digestOfSpec = perObject((output: Output) => digestOf(bgpSpecOf(output)));

/** Each live configuration with the way back to its inputs, and a prediction for each node that has none. */
const asStored = derive((snapshot: Snapshot): readonly KubeObject[] =>
  [...outputsOf(snapshot)].flatMap(([node, output]) => {
    const { setup, faults } = output.profile;
    const live = snapshot.get(Kind.FrrConfiguration, setup.frrNamespace, `metallb-${node.name}`);
    if (live) return traced(live)(output);
    const isWritten = faults.length > 0 || bgpSpecOf(output) !== undefined;
    const isShown = node.standIn ? setup.peers.length > 0 : isWritten;
    return isShown ? plainlyPredicted(output)(node) : [];
  }),
);

const plainlyPredicted = perObject((output: Output) => perObject((node: SpeakerNode) => predicted(node, output)));

function predicted({ name, standIn }: SpeakerNode, output: Output, more = NO_CAVEATS): KubeObject {
  const { setup, faults, peers } = output.profile;
  const isRefused = faults.length > 0;
  const { gaps, doubts } = isRefused ? NO_CAVEATS : caveatsOf(output);
  const configuration = {
    apiVersion: 'frrk8s.metallb.io/v1beta1',
    kind: 'FRRConfiguration',
    metadata: { name: `metallb-${name}`, namespace: setup.frrNamespace },
    spec: {
      nodeSelector: { matchLabels: { [standIn ? STAND_IN_LABEL : 'kubernetes.io/hostname']: name } },
      // The old configuration, which a speaker keeps after a fault, is not known.
      bgp: (!isRefused && bgpSpecOf(output)) || {},
    },
  };
  const from = peers[0]?.object ?? faults[0]?.origin.object ?? setup.bfdProfiles[0] ?? (standIn as KubeObject);
  return withPrediction(configuration, from, {
    likeness: likenessFor(output)(more.gaps.map(({ reason }) => reason).join()),
    standIn,
    faults,
    gaps: [...(standIn ? [STAND_IN_GAP] : []), ...gaps, ...more.gaps],
    doubts: [...doubts, ...more.doubts],
    causesOf: causesIn(output, configuration),
  });
}

const traced = perObject((live: KubeObject) =>
  perObject((output: Output) =>
    withPrediction({ ...live }, live, {
      ...NO_CAVEATS,
      likeness: likenessFor(output)(digestOfLive(live)),
      live,
      faults: output.profile.faults,
      causesOf: causesIn(output, live),
    }),
  ),
);

function outdated(live: KubeObject, caveats: Caveats): KubeObject {
  const likeness = likenessFor(caveats)(digestOfLive(live));
  return withPrediction({ ...live }, live, { ...caveats, likeness, live, faults: [], causesOf: () => [] });
}

const digestOfLive = perObject((live: KubeObject) =>
  digestOf(['bgp', 'raw'].map((key) => valueAt(live, ['spec', key]))),
);

function causesIn(output: Output, configuration: KubeObject): (path: FieldPath) => Origin[] {
  return (path) => causesOf(output, configuration, path);
}

/** One token for each owner and variant. */
const likenessFor = perObject((_owner: object) => {
  const tokens = new Map<string, object>();
  return (variant: string): object => {
    const token = tokens.get(variant) ?? {};
    tokens.set(variant, token);
    return token;
  };
});
