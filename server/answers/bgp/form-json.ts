import { z } from 'zod';

const text = z.string();
const place = { router: z.int(), neighbor: z.int() };

export const formEditJson = z
  .object({
    router: z.int().default(0).describe("The router's position, from 0."),
    neighbor: z.int().default(0).describe("The neighbour's position. One past the last adds one, if peer is given."),
    name: text.nullish(),
    namespace: text.nullish(),
    nodes: text.nullish().describe('As for kubectl -l.'),
    localAs: text.nullish(),
    vrf: text.nullish(),
    peer: text.nullish().describe('An address or an interface.'),
    peerAs: text.nullish().describe('A number, internal or external.'),
    advertise: text.nullish().describe('Prefixes, separated by commas.'),
    accept: text.nullish().describe('all, or filters such as 10.0.0.0/8 le 24, separated by commas.'),
    bfd: z.boolean().nullish(),
    passwordSecret: text.nullish().describe('The name of a Secret. It replaces an inline password.'),
    removeInlinePassword: z.boolean().nullish(),
    removePeer: z.boolean().nullish(),
  })
  .strict();

export const formJson = z.object({
  manifest: text.describe('The YAML with the edits. All else is as it was written.'),
  name: text,
  namespace: text,
  nodes: text,
  peers: z.array(
    z.object({
      ...place,
      localAs: text,
      vrf: text,
      peer: text,
      peerAs: text,
      advertise: text,
      advertisesAll: z.boolean(),
      accept: text,
      bfd: z.boolean(),
      passwordSecret: text,
      hasInlinePassword: z.boolean(),
    }),
  ),
  refusals: z.array(z.object({ ...place, field: text, message: text })).describe('The texts that were not written.'),
});
