import { z } from 'zod';
import { refOf } from '../../../common/object.ts';
import { CHANGE_EFFECTS, diffOfChange, type GroupChange, nodeDiffs } from '../../features/bgp/changes.ts';
import { bgpEffect } from '../../features/bgp/effect.ts';
import { EXCHANGE_KINDS } from '../../features/bgp/exchanges.ts';
import type { Answer } from '../answer.ts';
import { objectRefJson } from '../core/json.ts';
import { effectJson } from '../effect-json.ts';
import { faultJson, presentFault } from './json.ts';

const exchangeJson = z
  .object({
    kind: z.enum(EXCHANGE_KINDS),
    peer: z.string(),
    vrf: z.string(),
    prefix: z.string(),
  })
  .meta({ id: 'BgpExchange' });

const groupChangeJson = z.object({
  effect: z.enum(CHANGE_EFFECTS),
  nodes: z.array(z.string()),
  diff: z.string().describe("Of the first node's frr.conf."),
  joined: z.array(objectRefJson).describe('Configurations that come to select these nodes.'),
  left: z.array(objectRefJson).describe('Configurations that no longer do.'),
  gained: z.array(exchangeJson),
  lost: z.array(exchangeJson),
  restarted: z
    .array(z.object({ peer: z.string(), vrf: z.string(), settings: z.array(z.string()) }))
    .describe('Sessions that are closed and opened again, with the settings that cause it.'),
  conflicts: z.array(faultJson),
});

export const bgpEffectJson = effectJson(
  bgpEffect,
  {
    nodes: z.array(z.object({ name: z.string(), diff: z.string() })).describe('The nodes whose frr.conf changes.'),
    nodeGroups: z
      .array(groupChangeJson)
      .describe('Groups of nodes that change in the same way, those that fail included.'),
  },
  (changes) => ({ nodes: nodeDiffs(changes), nodeGroups: changes.map(presentChange) }),
);

function presentChange(change: GroupChange): Answer<typeof groupChangeJson> {
  const { effect, nodes, joined, left, gained, lost, restarted, faults } = change;
  const configurations = { joined: joined.map(refOf), left: left.map(refOf) };
  return {
    effect,
    nodes,
    diff: diffOfChange(change),
    ...configurations,
    gained,
    lost,
    restarted,
    conflicts: faults.map(presentFault),
  };
}
