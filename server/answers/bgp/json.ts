import { z } from 'zod';
import { perObject } from '../../../common/collections.ts';
import { type KubeObject, refOf } from '../../../common/object.ts';
import type { PrefixAnswer } from '../../features/bgp/explain.ts';
import { type Fault, faultsOf, faultsOfGroup } from '../../features/bgp/faults.ts';
import { generatorOf } from '../../features/bgp/generator.ts';
import {
  type BgpNode,
  bgpNodesOf,
  configOf,
  configurationsIn,
  findGroups,
  GROUP_STATES,
  linesOf,
  type NodeGroup,
  namesOf,
} from '../../features/bgp/groups.ts';
import { nodeStateOf } from '../../features/bgp/live.ts';
import { isConflict, settingOf } from '../../features/bgp/merge/agree.ts';
import { type Peering, peeringsOf, peeringsOfNode } from '../../features/bgp/peers.ts';
import { numbered } from '../../features/bgp/render/line.ts';
import { ANSWERS, type Verdict } from '../../features/bgp/verdict.ts';
import { describeGap } from '../../model/gap.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import type { Answer } from '../answer.ts';
import { analysisGapsJson, gapSentencesJson } from '../core/gaps.ts';
import { findingJson, objectRefJson, originJson, presentFinding, presentGap, presentOrigin } from '../core/json.ts';

const texts = z.array(z.string());

const sideJson = z.object({
  ...originJson.shape,
  value: z.string(),
  isDefault: z.boolean().describe('The field is left out, and the value is what that implies.'),
  generator: z.object({ name: z.string(), advice: z.string() }).optional(),
});

export const faultJson = z
  .object({
    ...findingJson.shape,
    setting: z.string().optional().describe('For a conflict, what is disagreed on.'),
    sides: z.array(sideJson).describe('Two for a conflict, and none for an invalid field.'),
  })
  .meta({ id: 'BgpFault' });

const peerJson = z
  .object({
    peer: z.string(),
    vrf: z.string(),
    isConfigured: z.boolean().describe('False for a session that is reported, but not predicted.'),
    asn: z.string().optional(),
    bfdProfile: z.string().optional(),
    advertised: texts,
    accepted: texts.describe('Receive filters, as in frr.conf.'),
    sessions: z.array(
      z.object({ node: z.string(), bgpStatus: z.string().optional(), bfdStatus: z.string().optional() }),
    ),
  })
  .meta({ id: 'BgpPeer' });

const outcomeJson = z.object({
  state: z.enum(GROUP_STATES),
  configurations: z.array(objectRefJson),
  conflicts: z.array(faultJson).describe('Every conflict and invalid field that makes the daemon refuse them.'),
  caveats: gapSentencesJson,
  analysisGaps: analysisGapsJson,
});

const nodeJson = z.object({
  name: z.string(),
  config: z.string().nullable().describe('frr.conf, with passwords masked; null unless the state is VALID.'),
  ...outcomeJson.shape,
});

const nodeStatusJson = z.object({
  name: z.string(),
  peers: z.array(peerJson),
  reported: z
    .object({ conversion: z.string().optional(), reload: z.string().optional(), runningConfig: z.string().optional() })
    .nullable()
    .describe('The FRRNodeState. FRR rewrites its running configuration, so a text diff against it is not drift.'),
});

const verdictJson = z
  .object({
    answer: z.enum(ANSWERS),
    rule: z.string().describe('The rule that decides, as in the GraphQL enum BgpRule.'),
    explanation: z.string(),
    origins: z.array(originJson),
  })
  .meta({ id: 'BgpVerdict' });

export const nodesJson = z.object({ nodes: z.array(nodeJson) });
export const statusJson = z.object({ nodes: z.array(nodeStatusJson) });
export const conflictsJson = z.object({ conflicts: z.array(z.object({ ...faultJson.shape, nodes: texts })) });
export const comparisonJson = z.object({ before: z.string(), after: z.string(), diff: z.string() });

export const groupsJson = z.object({
  groups: z.array(z.object({ id: z.string(), nodes: texts, ...outcomeJson.shape, peers: z.array(peerJson) })),
});

export const configJson = z.object({
  ...nodeJson.shape,
  lines: z.array(
    z.object({ number: z.int(), text: z.string(), origins: z.array(originJson), note: z.string().optional() }),
  ),
});

export const prefixAnswerJson = z.object({
  peer: z.string(),
  vrf: z.string(),
  prefix: z.string(),
  advertised: verdictJson,
  accepted: verdictJson,
  communities: texts,
  localPref: z.int().optional(),
  nextHop: z.string().optional(),
});

// Remembered, as one fault can be repeated for a thousand nodes.
export const presentFault = perObject(({ finding, cause }: Fault): Answer<typeof faultJson> => {
  if (!isConflict(cause)) return { ...presentFinding(finding), sides: [] };
  const sides = cause.sides.map(({ origin, value, isDefault }) => ({
    ...presentOrigin(origin),
    value,
    isDefault,
    generator: generatorOf(origin.object),
  }));
  return { ...presentFinding(finding), setting: settingOf(cause), sides };
});

function presentOutcome(
  snapshot: Snapshot,
  group: NodeGroup,
  configurations: readonly KubeObject[],
): Answer<typeof outcomeJson> {
  const { state, gaps } = group.outcome;
  const conflicts = faultsOfGroup(snapshot, group).map(presentFault);
  return {
    state,
    configurations: configurations.map(refOf),
    conflicts,
    caveats: gaps.map(describeGap),
    analysisGaps: gaps.map(presentGap),
  };
}

function presentPeer({ sessions, ...peer }: Peering): Answer<typeof peerJson> {
  return { ...peer, sessions: sessions.map(({ node, bgpStatus, bfdStatus }) => ({ node, bgpStatus, bfdStatus })) };
}

function presentNode(snapshot: Snapshot, node: BgpNode): Answer<typeof nodeJson> {
  return {
    name: node.name,
    config: configOf(node) ?? null,
    ...presentOutcome(snapshot, node.group, node.configurations),
  };
}

export function presentNodes(snapshot: Snapshot): Answer<typeof nodesJson> {
  return { nodes: [...bgpNodesOf(snapshot).values()].map((node) => presentNode(snapshot, node)) };
}

export function presentGroups(snapshot: Snapshot): Answer<typeof groupsJson> {
  const groups = findGroups(snapshot).map((group) => ({
    id: group.id,
    nodes: namesOf([group]),
    ...presentOutcome(snapshot, group, configurationsIn(group)),
    peers: peeringsOf(snapshot, group).map(presentPeer),
  }));
  return { groups };
}

export function presentConfig(snapshot: Snapshot, node: BgpNode): Answer<typeof configJson> {
  const lines = numbered(linesOf(node) ?? []).map((line) => ({ ...line, origins: line.origins.map(presentOrigin) }));
  return { ...presentNode(snapshot, node), lines };
}

export function presentConflicts(snapshot: Snapshot): Answer<typeof conflictsJson> {
  return {
    conflicts: [...faultsOf(snapshot).values()].map((fault) => ({ ...presentFault(fault), nodes: fault.nodes })),
  };
}

export function presentStatus(snapshot: Snapshot, nodes: Iterable<BgpNode>): Answer<typeof statusJson> {
  const presentOne = (node: BgpNode): Answer<typeof nodeStatusJson> => ({
    name: node.name,
    peers: peeringsOfNode(snapshot, node).map(presentPeer),
    reported: nodeStateOf(snapshot, node.name) ?? null,
  });
  return { nodes: [...nodes].map(presentOne) };
}

export function presentPrefixAnswer(answer: PrefixAnswer): Answer<typeof prefixAnswerJson> {
  const present = (verdict: Verdict): Answer<typeof verdictJson> => ({
    ...verdict,
    origins: verdict.origins.map(presentOrigin),
  });
  return { ...answer, advertised: present(answer.advertised), accepted: present(answer.accepted) };
}
