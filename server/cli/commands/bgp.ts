import type { Command } from 'commander';
import { bgpEffectJson } from '../../answers/bgp/effect.ts';
import {
  presentConfig,
  presentConflicts,
  presentGroups,
  presentNodes,
  presentPrefixAnswer,
  presentStatus,
} from '../../answers/bgp/json.ts';
import {
  answerLines,
  changeLines,
  configLines,
  faultLines,
  groupLines,
  nodeLines,
  statusLines,
} from '../../answers/bgp/lines.ts';
import { diffLines, type Line } from '../../answers/lines.ts';
import { groupChanges } from '../../features/bgp/changes.ts';
import { compareNodes } from '../../features/bgp/diff.ts';
import { explainPrefix } from '../../features/bgp/explain.ts';
import { type Fault, faultsOf, faultsOfGroup } from '../../features/bgp/faults.ts';
import { bgpNodesOf, gapsOfAllGroups, requireNode } from '../../features/bgp/groups.ts';
import { describeGap, type Gap } from '../../model/gap.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import { printAbout } from '../answer.ts';
import { exitCodeFor } from '../exit-codes.ts';
import { type ViewOptions, viewCommand, withExamples } from '../options.ts';
import { printNote } from '../output.ts';
import { requireDraft, withState } from '../view.ts';

interface Reply {
  readonly json: () => object;
  readonly text: () => readonly Line[];
  /** Any of these makes the exit code 1. */
  readonly faults?: Iterable<Fault>;
  /** By default, those of any node. */
  readonly gaps?: readonly Gap[];
}

export function addBgp(program: Command): void {
  const bgp = program.command('bgp').description("Show each node's merged frr-k8s configuration, and its conflicts.");

  viewCommand(bgp, 'groups', { isDefault: true })
    .description('List nodes, grouped by the configurations that select them. This is the default.')
    .action((options: ViewOptions) =>
      reply(options, (snapshot) => ({
        json: () => presentGroups(snapshot),
        text: () => groupLines(snapshot),
        faults: faultsOf(snapshot).values(),
      })),
    );

  viewCommand(bgp, 'nodes')
    .description('List each node. The JSON has its frr.conf.')
    .action((options: ViewOptions) =>
      reply(options, (snapshot) => ({
        json: () => presentNodes(snapshot),
        text: () => nodeLines(snapshot),
        faults: faultsOf(snapshot).values(),
      })),
    );

  viewCommand(bgp, 'config <node>')
    .description("Print a node's frr.conf, with passwords masked.")
    .option('--sources', 'say under each line which fields produce it')
    .action((name: string, options: ViewOptions & { sources?: boolean }) =>
      reply(options, (snapshot) => {
        const node = requireNode(snapshot, name);
        const faults = faultsOfGroup(snapshot, node.group);
        const text = (): Line[] => (faults.length > 0 ? faultLines(faults) : configLines(node, options.sources));
        return { json: () => presentConfig(snapshot, node), text, faults, gaps: node.group.outcome.gaps };
      }),
    );

  viewCommand(bgp, 'conflicts')
    .description('List every conflict and invalid field, with the nodes that it fails.')
    .action((options: ViewOptions) =>
      reply(options, (snapshot) => {
        const faults = [...faultsOf(snapshot).values()];
        return { json: () => presentConflicts(snapshot), text: () => faultLines(faults), faults };
      }),
    );

  viewCommand(bgp, 'explain <node> <peer> <prefix>')
    .description('Say whether a prefix is advertised to a peer and accepted from it, and why.')
    .option('--vrf <name>', "the peer's VRF, if it is in several")
    .action((name: string, peer: string, prefix: string, options: ViewOptions & { vrf?: string }) =>
      reply(options, (snapshot) => {
        const answer = explainPrefix(requireNode(snapshot, name).group.outcome, { peer, prefix, vrf: options.vrf });
        return { json: () => presentPrefixAnswer(answer), text: () => answerLines(answer) };
      }),
    );

  viewCommand(bgp, 'diff <node> <other>')
    .description("Compare two nodes' frr.conf.")
    .action((name: string, other: string, options: ViewOptions) =>
      reply(options, (snapshot) => {
        const comparison = compareNodes(requireNode(snapshot, name), requireNode(snapshot, other));
        return { json: () => comparison, text: () => diffLines(comparison.diff || 'No difference.') };
      }),
    );

  viewCommand(bgp, 'changes')
    .description("Show what a draft does to each group's frr.conf.")
    .action((options: ViewOptions) => {
      requireDraft(options);
      return reply(options, (after) => {
        const before = after.beforeDraft();
        const changes = groupChanges(before, after);
        const faults = changes.flatMap((change) => change.faults);
        return { json: () => bgpEffectJson.present({ before, after }), text: () => changeLines(changes), faults };
      });
    });

  viewCommand(bgp, 'status [node]')
    .description('Show what the daemon reports: conversion, reload and sessions.')
    .action((name: string | undefined, options: ViewOptions) =>
      reply(options, (snapshot) => {
        const nodes = name ? [requireNode(snapshot, name)] : [...bgpNodesOf(snapshot).values()];
        return { json: () => presentStatus(snapshot, nodes), text: () => statusLines(snapshot, nodes) };
      }),
    );

  withExamples(bgp, [
    ['signalbox bgp config node-a1 --sources', "Print a node's frr.conf, and where each line comes from"],
    ['signalbox bgp explain node-a1 10.0.1.1 203.0.113.10/32', 'Ask what a node does with a prefix'],
    ['signalbox bgp changes -f peer.yaml', 'See what a new configuration would do to the nodes'],
  ]);
}

function reply(options: ViewOptions, ask: (snapshot: Snapshot) => Reply): Promise<void> {
  return withState(options, (state) => {
    const { snapshot } = state;
    const { json, text, faults = [], gaps = gapsOfAllGroups(snapshot) } = ask(snapshot);
    printAbout(state, options, json, text);
    for (const gap of gaps) printNote(`note: ${describeGap(gap)}`);
    process.exitCode = exitCodeFor([...faults].map(({ finding }) => finding));
  });
}
