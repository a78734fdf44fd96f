import { refOf } from '../../../common/object.ts';
import { type Page, type PageRequest, pageOf } from '../../answers/paging.ts';
import { withoutNulls } from '../../changes/input.ts';
import { canonicalPrefix } from '../../features/bgp/address.ts';
import { diffOfChange, groupChanges, nodeDiffs } from '../../features/bgp/changes.ts';
import { configurationUses } from '../../features/bgp/configurations.ts';
import { daemonOf } from '../../features/bgp/daemon.ts';
import { compareNodes } from '../../features/bgp/diff.ts';
import { describeExchange } from '../../features/bgp/exchanges.ts';
import { explainPrefix } from '../../features/bgp/explain.ts';
import { type Fault, faultsOf, faultsOfGroup } from '../../features/bgp/faults.ts';
import { foldFaults } from '../../features/bgp/folded-faults.ts';
import { formOf } from '../../features/bgp/form/form.ts';
import { generatorOf } from '../../features/bgp/generator.ts';
import {
  bgpNodesOf,
  configOf,
  configurationsIn,
  findGroups,
  gapsOfAllGroups,
  linesOf,
  namesOf,
  requireNode,
} from '../../features/bgp/groups.ts';
import { isEstablished, nodeStateOf, type Session } from '../../features/bgp/live.ts';
import { isConflict, settingOf } from '../../features/bgp/merge/agree.ts';
import { type Peering, peeringsOf, peeringsOfNode } from '../../features/bgp/peers.ts';
import { isPredicted, predictionOf } from '../../features/bgp/prediction.ts';
import { numbered } from '../../features/bgp/render/line.ts';
import { describeRestart } from '../../features/bgp/restarts.ts';
import { passwordSecretsIn } from '../../features/bgp/validate/password.ts';
import { describeGap } from '../../model/gap.ts';
import { authoredOrigin } from '../../model/provenance.ts';
import type { Resolvers } from '../graphql/generated.ts';

const ofNamedNodes = {
  nodeCount: ({ nodes }: { nodes: readonly string[] }): number => nodes.length,
  nodeNames: ({ nodes }: { nodes: readonly string[] }, page: PageRequest): readonly string[] =>
    pageOf(nodes, page).items,
  nodeNamePage: ({ nodes }: { nodes: readonly string[] }, page: PageRequest): Page<string> => pageOf(nodes, page),
};

function sessionPage({ sessions }: Peering, page: PageRequest): Page<Session> {
  return pageOf(
    sessions.toSorted((a, b) => Number(isEstablished(a)) - Number(isEstablished(b))),
    page,
  );
}

export const bgpResolvers: Resolvers = {
  State: { bgp: ({ snapshot }) => snapshot },
  Plan: {
    nodes: ({ before, after }, page) => pageOf(nodeDiffs(groupChanges(before, after)), page),
    nodeGroups: ({ before, after }, page) => pageOf(groupChanges(before, after), page),
  },
  Bgp: {
    daemon: (snapshot) => daemonOf(snapshot),
    analysisGaps: (snapshot) => gapsOfAllGroups(snapshot),
    configurations: (snapshot, { text, ...page }) => pageOf(configurationUses(snapshot, text ?? ''), page),
    groups: (snapshot, { text, ...page }) =>
      pageOf(
        findGroups(snapshot, text ?? '').map((group) => ({ snapshot, group })),
        page,
      ),
    nodes: (snapshot, { text, ...page }) => {
      const nodes = [...bgpNodesOf(snapshot).values()].filter(({ name }) => name.includes(text ?? ''));
      return pageOf(
        nodes.map((node) => ({ snapshot, node })),
        page,
      );
    },
    node: (snapshot, { name }) => ({ snapshot, node: requireNode(snapshot, name) }),
    faults: (snapshot, { folded, ...page }) => pageOf(foldedIf(folded, [...faultsOf(snapshot).values()]), page),
    changes: (snapshot, page) => pageOf(groupChanges(snapshot.beforeDraft(), snapshot), page),
    form: (snapshot, { manifest, edits }) => formOf(snapshot, manifest, edits.map(withoutNulls)),
    passwordSecrets: (snapshot, { namespace, ...page }) => pageOf(passwordSecretsIn(snapshot, namespace), page),
  },
  BgpDaemon: {
    daemonSet: ({ daemonSet }) => daemonSet && refOf(daemonSet),
    alwaysBlock: ({ alwaysBlock }) => alwaysBlock.value.map(canonicalPrefix),
  },
  BgpConfiguration: {
    ref: ({ object }) => refOf(object),
    isPredicted: ({ object }) => isPredicted(object),
    nodeCount: ({ nodes }) => nodes.length,
  },
  BgpGroup: {
    id: ({ group }) => group.id,
    state: ({ group }) => group.outcome.state,
    nodeCount: ({ group }) => group.nodes.length,
    nodeNames: ({ group }, page) => pageOf(namesOf([group]), page).items,
    nodeNamePage: ({ group }, page) => pageOf(namesOf([group]), page),
    configurations: ({ group }) => configurationsIn(group).map(refOf),
    peers: ({ snapshot, group }) => peeringsOf(snapshot, group),
    explain: ({ snapshot, group }, { prefix }) =>
      peeringsOf(snapshot, group).map(({ peer, vrf }) => explainPrefix(group.outcome, { peer, vrf, prefix })),
    faults: ({ snapshot, group }, { folded }) => foldedIf(folded, faultsOfGroup(snapshot, group)),
    caveats: ({ group }) => group.outcome.gaps.map(describeGap),
    analysisGaps: ({ group }) => group.outcome.gaps,
  },
  BgpNode: {
    name: ({ node }) => node.name,
    object: ({ node }) => node.object,
    group: ({ snapshot, node }) => ({ snapshot, group: node.group }),
    configurations: ({ node }) => node.configurations.map(refOf),
    isStandIn: ({ node }) => node.configurations.some((object) => predictionOf(object)?.standIn),
    config: ({ node }) => configOf(node),
    lines: ({ node }) => {
      const lines = linesOf(node);
      return lines && numbered(lines);
    },
    line: ({ node }, { number }) => numbered(linesOf(node) ?? [])[number - 1],
    peers: ({ snapshot, node }) => peeringsOfNode(snapshot, node),
    reported: ({ snapshot, node }) => nodeStateOf(snapshot, node.name),
    explain: ({ node }, { vrf, ...question }) =>
      explainPrefix(node.group.outcome, { ...question, vrf: vrf ?? undefined }),
    compareWith: ({ snapshot, node }, other) => compareNodes(node, requireNode(snapshot, other.node)),
  },
  BgpPeer: {
    sessionCount: ({ sessions }) => sessions.length,
    establishedCount: ({ sessions }) => sessions.filter(isEstablished).length,
    sessions: (peering, page) => sessionPage(peering, page).items,
    sessionPage,
  },
  BgpFault: {
    ...ofNamedNodes,
    setting: ({ cause }) => (isConflict(cause) ? settingOf(cause) : null),
    sides: ({ cause }) => (isConflict(cause) ? cause.sides : []),
  },
  BgpConflictSide: { generator: ({ origin }) => generatorOf(authoredOrigin(origin).object) },
  BgpGroupChange: {
    ...ofNamedNodes,
    diff: (change) => diffOfChange(change),
    faults: ({ faults }, { folded }) => foldedIf(folded, faults),
    joined: ({ joined }) => joined.map(refOf),
    left: ({ left }) => left.map(refOf),
  },
  BgpRestart: { description: describeRestart },
  BgpExchange: { description: describeExchange },
};

function foldedIf(isFolded: boolean, faults: readonly Fault[]): readonly Fault[] {
  return isFolded ? foldFaults(faults) : faults;
}
