import { formatPath, type Origin } from '../../../common/field.ts';
import { describeObject, type KubeObject } from '../../../common/object.ts';
import { counted, listed } from '../../../common/text.ts';
import { diffOfChange, type GroupChange } from '../../features/bgp/changes.ts';
import { describeChange } from '../../features/bgp/effect.ts';
import type { PrefixAnswer } from '../../features/bgp/explain.ts';
import { type Fault, faultsOf } from '../../features/bgp/faults.ts';
import { type BgpNode, bgpNodesOf, configurationsIn, findGroups, linesOf, namesOf } from '../../features/bgp/groups.ts';
import { nodeStateOf } from '../../features/bgp/live.ts';
import { type Peering, peeringsOf, peeringsOfNode } from '../../features/bgp/peers.ts';
import { numbered } from '../../features/bgp/render/line.ts';
import type { Verdict } from '../../features/bgp/verdict.ts';
import { authoredOrigin, locate } from '../../model/provenance.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { diffLines, type Line, styled, table } from '../lines.ts';

const NO_NODES = 'There are no Node objects to match configurations against.';
export const ANSWER_COLOURS = { YES: 'green', NO: 'red', UNKNOWN: 'yellow' } as const;

function describeOrigin(origin: Origin): string {
  const { object, path } = authoredOrigin(origin);
  const location = locate(origin);
  const parts = [describeObject(object), formatPath(path), location && `(${location.file}:${location.line})`];
  return parts.filter(Boolean).join(' ');
}

export function originLines(origins: readonly Origin[]): Line[] {
  return [...new Set(origins.map(describeOrigin))].map((text) => styled('dim', `  ${text}`));
}

function configurationNames(configurations: readonly KubeObject[]): string {
  return listed(configurations.map(({ metadata }) => metadata.name)) || '-';
}

function peerName({ peer, vrf }: Peering): string {
  return vrf ? `${peer} (${vrf})` : peer;
}

export function groupLines(snapshot: Snapshot): Line[] {
  const rows = findGroups(snapshot).map((group) => [
    listed(namesOf([group]), 'and', 3),
    group.outcome.state,
    configurationNames(configurationsIn(group)),
    listed(peeringsOf(snapshot, group).map(peerName), 'and', 3) || '-',
  ]);
  const faults = faultsOf(snapshot).size;
  return [
    ...(rows.length > 0 ? table(['nodes', 'state', 'configurations', 'peers'], rows) : [NO_NODES]),
    ...(faults > 0 ? ['', `${counted(faults, 'fault')}: see "signalbox bgp conflicts".`] : []),
  ];
}

export function nodeLines(snapshot: Snapshot): Line[] {
  const nodes = [...bgpNodesOf(snapshot).values()];
  const rows = nodes.map(({ name, group, configurations }) => [
    name,
    group.outcome.state,
    configurationNames(configurations),
  ]);
  return rows.length > 0 ? table(['node', 'state', 'configurations'], rows) : [NO_NODES];
}

/** Sources are FRR comments, so that the output is still a frr.conf. */
export function configLines(node: BgpNode, withSources = false): Line[] {
  return numbered(linesOf(node) ?? []).flatMap(({ text, origins, note }) => {
    const indent = ' '.repeat(text.length - text.trimStart().length);
    const sources = origins.length > 0 ? origins.map(describeOrigin) : [note ?? []].flat();
    return [text, ...(withSources ? sources : []).map((source) => styled('dim', `${indent}  ! ${source}`))];
  });
}

export function faultLines(faults: readonly Fault[]): Line[] {
  if (faults.length === 0) return ['No conflicts.'];
  return faults.flatMap(({ finding: { code, message, origin, related } }) => [
    [styled('red', 'ERROR'), ' ', styled('bold', code)],
    `  ${message}`,
    ...originLines([origin, ...related]),
    '',
  ]);
}

export function answerLines({ peer, prefix, advertised, accepted, ...route }: PrefixAnswer): Line[] {
  const verdictLines = (question: string, { answer, explanation, origins }: Verdict): Line[] => [
    [styled('bold', `${question}: `), styled(ANSWER_COLOURS[answer], answer.toLowerCase())],
    `  ${explanation}`,
    ...originLines(origins),
  ];
  const attributes = [
    route.communities.length > 0 && `communities ${route.communities.join(' ')}`,
    route.localPref !== undefined && `local preference ${route.localPref} (iBGP only)`,
    route.nextHop && `next hop ${route.nextHop}`,
  ].filter(Boolean);
  return [
    ...verdictLines(`${prefix} advertised to ${peer}`, advertised),
    ...(attributes.length > 0 ? [`  With ${attributes.join(', ')}.`] : []),
    '',
    ...verdictLines(`${prefix} accepted from ${peer}`, accepted),
  ];
}

export function changeLines(changes: readonly GroupChange[]): Line[] {
  if (changes.length === 0) return ["No node's frr.conf changes."];
  return changes.flatMap((change) => {
    const [heading = '', ...exchanges] = describeChange(change);
    const details = change.faults.length > 0 ? faultLines(change.faults) : [...diffLines(diffOfChange(change)), ''];
    return [styled('bold', heading), ...exchanges, ...details];
  });
}

export function statusLines(snapshot: Snapshot, nodes: readonly BgpNode[]): Line[] {
  if (nodes.length === 0) return [NO_NODES];
  const firstLine = (result: string | undefined): string => result?.trim().split('\n')[0] ?? 'not reported';
  const results = nodes.map(({ name, group }) => {
    const reported = nodeStateOf(snapshot, name);
    return [name, group.outcome.state, firstLine(reported?.conversion), firstLine(reported?.reload)];
  });
  const sessions = nodes.flatMap((node) =>
    peeringsOfNode(snapshot, node).map((peering) => {
      const [session] = peering.sessions;
      return [
        node.name,
        peerName(peering),
        peering.asn ?? '-',
        session?.bgpStatus ?? 'not reported',
        session?.bfdStatus ?? '-',
      ];
    }),
  );
  return [
    ...table(['node', 'predicted', 'conversion', 'reload'], results),
    ...(sessions.length > 0 ? ['', ...table(['node', 'peer', 'as', 'bgp', 'bfd'], sessions)] : []),
  ];
}
