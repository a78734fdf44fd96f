import { z } from 'zod';
import { formEditJson, formJson } from '../../answers/bgp/form-json.ts';
import {
  comparisonJson,
  configJson,
  conflictsJson,
  groupsJson,
  nodesJson,
  prefixAnswerJson,
  presentConfig,
  presentConflicts,
  presentGroups,
  presentNodes,
  presentPrefixAnswer,
  presentStatus,
  statusJson,
} from '../../answers/bgp/json.ts';
import { withoutNulls } from '../../changes/input.ts';
import type { ViewInput } from '../../changes/view.ts';
import { compareNodes } from '../../features/bgp/diff.ts';
import { explainPrefix } from '../../features/bgp/explain.ts';
import { formOf } from '../../features/bgp/form/form.ts';
import { bgpNodesOf, requireNode } from '../../features/bgp/groups.ts';
import { type RestRoute, viewRoute } from '../rest/route.ts';

const alwaysBlock = z.array(z.string()).nullish().describe("CIDRs, in place of the daemon's --always-block flag.");
const node = z.string().describe("A Node's name.");

function settings(body: { alwaysBlock?: readonly string[] | null }): ViewInput['settings'] {
  return body.alwaysBlock ? { alwaysBlock: body.alwaysBlock } : {};
}

export const bgpRoutes: readonly RestRoute[] = [
  viewRoute({
    path: '/bgp/nodes',
    summary: "Each node's frr.conf, or the conflicts that keep it from having one.",
    body: { alwaysBlock },
    settings,
    response: nodesJson,
    answer: ({ snapshot }) => presentNodes(snapshot),
  }),
  viewRoute({
    path: '/bgp/groups',
    summary: 'Nodes grouped by the configurations that select them, with their peers.',
    body: { alwaysBlock },
    settings,
    response: groupsJson,
    answer: ({ snapshot }) => presentGroups(snapshot),
  }),
  viewRoute({
    path: '/bgp/config',
    summary: "One node's frr.conf, with the fields that produce each line.",
    body: { node, alwaysBlock },
    settings,
    response: configJson,
    answer: ({ snapshot }, body) => presentConfig(snapshot, requireNode(snapshot, body.node)),
  }),
  viewRoute({
    path: '/bgp/conflicts',
    summary: 'Every conflict and invalid field, with the nodes that it fails.',
    body: { alwaysBlock },
    settings,
    response: conflictsJson,
    answer: ({ snapshot }) => presentConflicts(snapshot),
  }),
  viewRoute({
    path: '/bgp/explain',
    summary: 'Whether a node advertises a prefix to a peer and accepts it from that peer, and why.',
    body: {
      node,
      peer: z.string().describe('An address or an interface.'),
      prefix: z.string().describe('A CIDR. A bare address stands for its host route.'),
      vrf: z.string().nullish(),
      alwaysBlock,
    },
    settings,
    response: prefixAnswerJson,
    answer: ({ snapshot }, { node: name, peer, prefix, vrf }) =>
      presentPrefixAnswer(
        explainPrefix(requireNode(snapshot, name).group.outcome, { peer, prefix, vrf: vrf ?? undefined }),
      ),
  }),
  viewRoute({
    path: '/bgp/diff',
    summary: "One node's frr.conf against another's.",
    body: { node, other: node, alwaysBlock },
    settings,
    response: comparisonJson,
    answer: ({ snapshot }, body) => compareNodes(requireNode(snapshot, body.node), requireNode(snapshot, body.other)),
  }),
  viewRoute({
    path: '/bgp/status',
    summary: 'What the daemon reports of one node or of all, beside the predicted peers.',
    body: { node: node.nullish() },
    response: statusJson,
    answer: ({ snapshot }, body) =>
      presentStatus(snapshot, body.node ? [requireNode(snapshot, body.node)] : bgpNodesOf(snapshot).values()),
  }),
  viewRoute({
    path: '/bgp/form',
    summary:
      'Makes edits in the YAML of an FRRConfiguration or a BGPPeer, and reads the result as the fields of a form.',
    body: { configuration: z.string().describe('Its YAML.'), edits: z.array(formEditJson).nullish() },
    response: formJson,
    answer: ({ snapshot }, { configuration, edits }) => formOf(snapshot, configuration, edits?.map(withoutNulls) ?? []),
  }),
];
