// The peer form on MetalLB's BGPPeer. It holds one session, and BGPAdvertisements say what is sent over it.

import { UserError } from '../../../../common/errors.ts';
import { Field } from '../../../../common/field.ts';
import type { KubeObject } from '../../../../common/object.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { either, FIELDS, numberOrText, passwordSecretAt, plain, textOrNothing } from './fields.ts';
import { selectorFor, selectorText } from './nodes.ts';
import { type FormField, itemsOf, withFields } from './place.ts';

export const specOf = (peer: KubeObject): Field => Field.of(peer, 'spec');

function elsewhere(message: string): FormField {
  return {
    read: () => '',
    write: () => {
      throw new UserError('BAD_INPUT', message);
    },
  };
}

/** A node need match only one of the selectors, which are separated by semicolons. */
const nodes: FormField = {
  read: (peer) => specOf(peer).at('nodeSelectors').items().map(selectorText).join('; '),
  write(peer, _, text): KubeObject {
    const list = specOf(peer).at('nodeSelectors');
    const selectors = itemsOf(text, /;/).map((item, index) => {
      const parts = Object.entries(selectorFor(list.at(index), item));
      return Object.fromEntries(parts.filter(([, part]) => Object.keys(part).length > 0));
    });
    return withFields(peer, [list, selectors]);
  },
};

export const BGP_PEER_FIELDS: typeof FIELDS = {
  name: FIELDS.name,
  namespace: FIELDS.namespace,
  nodes,
  localAs: plain((peer) => specOf(peer).at('myASN'), numberOrText),
  vrf: plain((peer) => specOf(peer).at('vrf')),
  peer: either(specOf, 'peerAddress', 'interface', /^[a-z][^:]*$/i, textOrNothing),
  peerAs: either(specOf, 'peerASN', 'dynamicASN', /^[a-z]/i, numberOrText),
  advertise: elsewhere('A BGPAdvertisement says what MetalLB advertises.'),
  accept: elsewhere('MetalLB accepts no routes. Add an FRRConfiguration for the same peer.'),
  passwordSecret: passwordSecretAt(specOf),
};

/** Takes the first BFDProfile of its namespace. */
export function withBfdProfile(snapshot: Snapshot, peer: KubeObject, isOn: boolean): KubeObject {
  const used = specOf(peer).at('bfdProfile');
  if (isOn === Boolean(used.value)) return peer;
  const [profile] = snapshot.list(Kind.BfdProfile, Field.of(peer, 'metadata', 'namespace').text() ?? 'default');
  if (isOn && !profile) throw new UserError('BAD_INPUT', 'There is no BFDProfile in its namespace. Apply one first.');
  return withFields(peer, [used, isOn ? profile?.metadata.name : undefined]);
}
