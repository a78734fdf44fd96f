import { z } from 'zod';
import { refOf } from '../../../common/object.ts';
import { faultJson, presentFault } from '../../answers/bgp/json.ts';
import { objectRefJson } from '../../answers/core/json.ts';
import type { EffectJson } from '../../answers/effect-json.ts';
import { diffOfChange, type GroupChange, groupChanges, nodeDiffs } from '../../features/bgp/changes.ts';
import { EFFECT_WORDS } from '../../features/bgp/effect.ts';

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

export const bgpEffect: EffectJson = {
  shape: {
    nodes: z.array(z.object({ name: z.string(), diff: z.string() })).describe('The nodes whose frr.conf changes.'),
    nodeGroups: z.array(groupChangeJson).describe('Nodes that fare alike, among them those that fail.'),
  },
  present: ({ before, after }) => {
    const changes = groupChanges(before, after);
    return { nodes: nodeDiffs(changes), nodeGroups: changes.map(presentChange) };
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
