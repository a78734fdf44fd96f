import { z } from 'zod';
import {
  type ChangeEffect,
  diffOfChange,
  type GroupChange,
  groupChanges,
  nodeDiffs,
} from '../../features/bgp/changes.ts';
import { describeExchange } from '../../features/bgp/exchanges.ts';
import { capitalised, nodeNames } from '../../features/bgp/wording.ts';
import { refOf } from '../../model/object.ts';
import { counted } from '../../model/text.ts';
import { objectRefJson } from '../core/json.ts';
import type { PlanEffect } from '../module.ts';
import { faultJson, presentFault } from './json.ts';

/** With a configuration for each node, every node is a group. The JSON has them all. */
const MAX_GROUPS_DESCRIBED = 10;

const EFFECT_WORDS: Readonly<Record<ChangeEffect, string>> = {
  FAILS: 'the configurations will be refused, and the previous one kept',
  STILL_FAILS: 'the configurations are still refused, so the change has no effect',
  CHANGES: 'frr.conf changes',
  RECOVERS: 'the configurations will be taken again',
  ADDED: 'added',
  REMOVED: 'removed',
};

const exchangeJson = z
  .object({
    kind: z.enum(['SESSION', 'ADVERTISED', 'ACCEPTED', 'BLOCKED']),
    peer: z.string(),
    vrf: z.string(),
    prefix: z.string(),
  })
  .meta({ id: 'BgpExchange' });

const groupChangeJson = z.object({
  effect: z.enum(Object.keys(EFFECT_WORDS)),
  nodes: z.array(z.string()),
  diff: z.string().describe("Of the first node's frr.conf."),
  joined: z.array(objectRefJson).describe('Configurations that come to select these nodes.'),
  left: z.array(objectRefJson).describe('Configurations that no longer do.'),
  gained: z.array(exchangeJson),
  lost: z.array(exchangeJson),
  conflicts: z.array(faultJson),
});

export const bgpEffect: PlanEffect = {
  title: 'BGP',
  shape: {
    nodes: z.array(z.object({ name: z.string(), diff: z.string() })).describe('The nodes whose frr.conf changes.'),
    nodeGroups: z.array(groupChangeJson).describe('Nodes that fare alike, among them those that fail.'),
  },
  present: ({ before, after }) => {
    const changes = groupChanges(before, after);
    return { nodes: nodeDiffs(changes), nodeGroups: changes.map(presentChange) };
  },
  describe: ({ before, after }) => {
    const changes = groupChanges(before, after);
    const omitted = changes.length - MAX_GROUPS_DESCRIBED;
    const described = changes.slice(0, MAX_GROUPS_DESCRIBED).flatMap(describeChange);
    return omitted > 0 ? [...described, `${counted(omitted, 'more group')} of nodes: see -o json.`] : described;
  },
};

function presentChange(change: GroupChange): unknown {
  const { effect, nodes, joined, left, gained, lost, faults } = change;
  const configurations = { joined: joined.map(refOf), left: left.map(refOf) };
  return {
    effect,
    nodes,
    diff: diffOfChange(change),
    ...configurations,
    gained,
    lost,
    conflicts: faults.map(presentFault),
  };
}

export function describeChange({ effect, nodes, gained, lost }: GroupChange): string[] {
  return [
    `${capitalised(nodeNames(nodes))}: ${EFFECT_WORDS[effect]}.`,
    ...lost.map((exchange) => `  Stops ${describeExchange(exchange)}.`),
    ...gained.map((exchange) => `  ${effect === 'RECOVERS' ? 'Will be' : 'Starts'} ${describeExchange(exchange)}.`),
  ];
}
