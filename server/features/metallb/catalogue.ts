import { type Catalogue, reporterFor } from '../../model/findings.ts';

const KEEPS = 'MetalLB refuses its whole configuration and keeps the old one.';

export const metalLbCatalogue = {
  'metallb/invalid-pool': {
    severity: 'ERROR',
    title: 'Invalid address pool',
    explanation: `A pool needs addresses, each a CIDR or FIRST-LAST, and no repeat in its serviceAllocation. ${KEEPS}`,
  },
  'metallb/pool-overlap': {
    severity: 'ERROR',
    title: 'Address ranges overlap',
    explanation: `No two entries may share an address, even within one pool. ${KEEPS}`,
  },
  'metallb/invalid-peer': {
    severity: 'ERROR',
    title: 'Invalid BGPPeer',
    explanation: `An AS number, address, timer, password or selector of the peer is not valid. On the nodes that it selects, ${KEEPS}`,
  },
  'metallb/peer-conflict': {
    severity: 'ERROR',
    title: 'BGPPeers in conflict',
    explanation: `The peers of one node need the same routerID and, within a VRF, the same myASN and different addresses. ${KEEPS}`,
  },
  'metallb/invalid-advertisement': {
    severity: 'ERROR',
    title: 'Invalid advertisement',
    explanation: `A list has a repeat, or an aggregation length is out of range or makes a prefix wider than the pool. ${KEEPS}`,
  },
  'metallb/invalid-selector': {
    severity: 'ERROR',
    title: 'Selector cannot be read',
    explanation: `${KEEPS} A fault in nodeSelectors does so on every node.`,
  },
  'metallb/invalid-community': {
    severity: 'ERROR',
    title: 'Invalid community',
    explanation: `A community is A:B or large:A:B:C, even in an alias that is not used, and an alias is defined once. ${KEEPS}`,
  },
  'metallb/local-pref-conflict': {
    severity: 'ERROR',
    title: 'Two local preferences for one route',
    explanation: `Advertisements that share a pool, a node and a peer need the same localPref, or different aggregation lengths. ${KEEPS}`,
  },
  'metallb/reference-not-found': {
    severity: 'ERROR',
    title: 'BFD profile, Secret or community alias not found',
    explanation: `It must be in MetalLB's namespace. The webhook lets this through, and then ${KEEPS}`,
  },
  'metallb/unsupported': {
    severity: 'ERROR',
    title: 'Not supported by the back end',
    explanation: `The native back end has no BFD, VRFs, IPv6 or large communities, and none has BFD's echo mode with IPv6. ${KEEPS}`,
  },
  'metallb/address-outside-pools': {
    severity: 'ERROR',
    title: 'Requested address is in no pool',
    explanation: 'The Service gets no address at all. Ask for one from a pool, or add the address to one.',
  },
  'metallb/no-address': {
    severity: 'ERROR',
    title: 'Service gets no address',
    explanation: 'No pool can give it what it asks for, so its external address stays pending.',
  },
  'metallb/not-announced': {
    severity: 'WARNING',
    title: 'Address is announced to nobody',
    explanation:
      'Its pool is advertised, but even with ready endpoints everywhere, no peer would get the address and no node would answer for it.',
  },
  'metallb/pool-not-advertised': {
    severity: 'WARNING',
    title: 'Pool is not advertised',
    explanation:
      'Services get its addresses, but nothing announces them. Add a BGPAdvertisement or an L2Advertisement.',
  },
  'metallb/unknown-pool': {
    severity: 'WARNING',
    title: 'Advertisement of no pool',
    explanation: 'MetalLB passes over a name that is no pool, and a selector that matches none, without an error.',
  },
  'metallb/unknown-peer': {
    severity: 'WARNING',
    title: 'Advertisement to no peer',
    explanation: 'The list peers holds the names of BGPPeers, not their addresses. MetalLB passes over any other text.',
  },
  'metallb/selects-no-node': {
    severity: 'WARNING',
    title: 'Peer or advertisement selects no node',
    explanation: 'It has no effect until a node has the labels that one of its nodeSelectors asks for.',
  },
  'metallb/wrong-namespace': {
    severity: 'WARNING',
    title: "Outside MetalLB's namespace",
    explanation: 'MetalLB reads its objects in one namespace only, so this one has no effect.',
  },
  'metallb/ignored-field': {
    severity: 'WARNING',
    title: 'Field is not passed to frr-k8s',
    explanation: "With the frr-k8s back end, MetalLB drops a peer's sourceAddress and localASN without an error.",
  },
} as const satisfies Catalogue;

export type MetalLbCode = keyof typeof metalLbCatalogue;

export const report = reporterFor(metalLbCatalogue);
