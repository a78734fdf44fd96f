import { type Catalogue, reporterFor } from '../../model/findings.ts';

export const bgpCatalogue = {
  'bgp/invalid-node-selector': {
    severity: 'ERROR',
    title: 'The node selector cannot be read',
    explanation:
      'The daemon reads every selector on every node, so one that it cannot read stops all nodes from taking any change. Correct the operator, key or values.',
  },
  'bgp/invalid-always-block': {
    severity: 'ERROR',
    title: 'An always-block range is not a CIDR',
    explanation:
      'The daemon does not start with this flag. Write each range as an address and a length, separated by commas.',
  },
  'bgp/invalid-value': {
    severity: 'ERROR',
    title: 'A value has the wrong type, or is out of range',
    explanation: 'The FRRConfiguration CRD does not allow this value, so the API server refuses the object.',
  },
  'bgp/invalid-asn': {
    severity: 'ERROR',
    title: 'An AS number is missing or out of range',
    explanation: 'An AS number is a whole number up to 4294967295, written without quotes or dots.',
  },
  'bgp/invalid-prefix': {
    severity: 'ERROR',
    title: 'A prefix is not a CIDR',
    explanation: 'Write an address and a length, such as 192.0.2.0/24 or 192.0.2.7/32, with no leading zeros.',
  },
  'bgp/prefix-family-mismatch': {
    severity: 'ERROR',
    title: "A prefix is not of the neighbour's family",
    explanation:
      'An IPv4 neighbour is sent only IPv4 prefixes, and likewise for IPv6. Set dualStackAddressFamily to send both.',
  },
  'bgp/prefix-not-in-router': {
    severity: 'ERROR',
    title: "An advertised prefix is not among the router's",
    explanation:
      'It must appear letter for letter in the prefixes of the same router entry, or of a router that it imports. Lying inside one is not enough.',
  },
  'bgp/prefix-not-advertised': {
    severity: 'ERROR',
    title: 'A community or local preference is set on a prefix that is not advertised',
    explanation: "Add the prefix to the same neighbour entry's toAdvertise.allowed.",
  },
  'bgp/invalid-prefix-length': {
    severity: 'ERROR',
    title: 'A receive filter has impossible lengths',
    explanation: "The prefix's own length, ge and le must not decrease, in that order.",
  },
  'bgp/invalid-community': {
    severity: 'ERROR',
    title: 'A community cannot be read',
    explanation:
      'Write A:B with numbers up to 65535, or large:A:B:C with numbers up to 4294967295. Names such as no-export are not accepted.',
  },
  'bgp/duplicate-community': {
    severity: 'ERROR',
    title: 'A community is listed twice',
    explanation: 'In one neighbour entry, give each community one item, and list each prefix in it once.',
  },
  'bgp/duplicate-local-pref': {
    severity: 'ERROR',
    title: 'A local preference is listed twice',
    explanation: 'In one neighbour entry, give each local preference one item, and list each prefix in it once.',
  },
  'bgp/local-pref-conflict': {
    severity: 'ERROR',
    title: 'One prefix has two local preferences',
    explanation:
      'A neighbour can be sent only one local preference for a prefix. Remove the prefix from one of the two items.',
  },
  'bgp/invalid-next-hop': {
    severity: 'ERROR',
    title: 'A next hop is not an address of a family that the neighbour has',
    explanation: 'nextHop.ipv4 needs an IPv4 address and a neighbour with IPv4, and likewise for IPv6.',
  },
  'bgp/import-vrf-not-found': {
    severity: 'ERROR',
    title: 'An imported VRF has no router',
    explanation:
      'The router of an imported VRF must be in the same configuration. "default" means the router with no vrf.',
  },
  'bgp/address-or-interface': {
    severity: 'ERROR',
    title: 'A neighbour needs an address or an interface',
    explanation: 'Give exactly one of the two.',
  },
  'bgp/asn-or-dynamic-asn': {
    severity: 'ERROR',
    title: 'A neighbour needs asn or dynamicASN',
    explanation: 'Give exactly one of the two. An asn of 0 counts as none.',
  },
  'bgp/invalid-neighbor-address': {
    severity: 'ERROR',
    title: "A neighbour's address is not an IP address",
    explanation: 'Host names, zones and prefix lengths are not accepted.',
  },
  'bgp/local-asn-on-ibgp': {
    severity: 'ERROR',
    title: 'localASN is set on an iBGP session',
    explanation: "localASN is for neighbours in another AS than the router's.",
  },
  'bgp/invalid-timers': {
    severity: 'ERROR',
    title: "A neighbour's timers are not valid",
    explanation:
      'Timers are Go durations such as 90s. Set holdTime and keepaliveTime together, with a hold time of 0 or at least 3 seconds and no less than the keepalive. connectTime is 1 to 65535 whole seconds.',
  },
  'bgp/password-and-secret': {
    severity: 'ERROR',
    title: 'A neighbour has both password and passwordSecret',
    explanation: 'Keep one of the two.',
  },
  'bgp/secret-not-found': {
    severity: 'ERROR',
    title: "A password's Secret does not exist",
    explanation: 'The daemon looks only in its own namespace, and ignores passwordSecret.namespace.',
  },
  'bgp/secret-invalid': {
    severity: 'ERROR',
    title: "A password's Secret has the wrong form",
    explanation: 'It must have the type kubernetes.io/basic-auth and the key password.',
  },
  'bgp/bfd-profile-not-found': {
    severity: 'ERROR',
    title: 'A BFD profile is not defined',
    explanation: 'A neighbour can use only the profiles of its own configuration. Repeat the profile there.',
  },
  'bgp/bfd-profile-duplicate': {
    severity: 'ERROR',
    title: 'A BFD profile is defined twice in one configuration',
    explanation: 'Remove or rename one of the two.',
  },
  'bgp/bfd-profile-conflict': {
    severity: 'ERROR',
    title: 'Two BFD profiles of one name differ',
    explanation:
      "Profiles of one name must have the same fields. Spelling out one of FRR's defaults counts as a difference.",
  },
  'bgp/router-asn-conflict': {
    severity: 'ERROR',
    oncePerEntry: true,
    title: 'Two configurations give one router different AS numbers',
    explanation: 'A node has one router for each VRF. Use one AS number, or select different nodes.',
  },
  'bgp/router-id-conflict': {
    severity: 'ERROR',
    oncePerEntry: true,
    title: 'Two configurations give one router different ids',
    explanation: 'Use one id, or set it in only one configuration.',
  },
  'bgp/next-hop-conflict': {
    severity: 'ERROR',
    title: 'Two configurations give one neighbour different next hops',
    explanation: 'Use one next hop for each family, or set it in only one configuration.',
  },
  'bgp/neighbor-asn-conflict': {
    severity: 'ERROR',
    oncePerEntry: true,
    title: 'Two configurations give one neighbour different AS numbers',
    explanation: 'They must use the same asn, or the same dynamicASN.',
  },
  'bgp/neighbor-port-conflict': {
    severity: 'ERROR',
    oncePerEntry: true,
    title: 'Two configurations give one neighbour different ports',
    explanation: 'A port that is left out counts as 179.',
  },
  'bgp/neighbor-source-conflict': {
    severity: 'ERROR',
    oncePerEntry: true,
    title: 'Two configurations give one neighbour different source addresses',
    explanation:
      'Every configuration that names this neighbour on a node must give the same value, and leaving it out counts as a value.',
  },
  'bgp/neighbor-password-conflict': {
    severity: 'ERROR',
    oncePerEntry: true,
    title: 'Two configurations give one neighbour different passwords',
    explanation:
      'Passwords are compared byte for byte, whether inline or from a Secret, and having none counts as a value. Look for a trailing line break in the Secret.',
  },
  'bgp/neighbor-bfd-conflict': {
    severity: 'ERROR',
    oncePerEntry: true,
    title: 'Two configurations give one neighbour different BFD profiles',
    explanation: 'Use one profile, or name it in only one configuration.',
  },
  'bgp/neighbor-multihop-conflict': {
    severity: 'ERROR',
    oncePerEntry: true,
    title: 'Two configurations disagree on ebgpMultiHop',
    explanation:
      'Every configuration that names this neighbour on a node must give the same value, and leaving it out counts as a value.',
  },
  'bgp/neighbor-family-conflict': {
    severity: 'ERROR',
    oncePerEntry: true,
    title: 'Two configurations disagree on dualStackAddressFamily',
    explanation:
      'Every configuration that names this neighbour on a node must give the same value, and leaving it out counts as a value.',
  },
  'bgp/neighbor-local-asn-conflict': {
    severity: 'ERROR',
    oncePerEntry: true,
    title: 'Two configurations disagree on localASN',
    explanation:
      'Every configuration that names this neighbour on a node must give the same value, and leaving it out counts as a value.',
  },
  'bgp/neighbor-timers-conflict': {
    severity: 'ERROR',
    oncePerEntry: true,
    title: 'Two configurations give one neighbour different timers',
    explanation: 'Left out, the hold time counts as 180s, and the keepalive and connect times as 60s.',
  },
  'bgp/evpn-advertise-conflict': {
    severity: 'ERROR',
    title: 'Two configurations disagree on what EVPN advertises',
    explanation:
      'Where both have evpn, advertiseVNIs and advertiseSVI must be equal. Left out, they are Disabled and false.',
  },
  'bgp/evpn-l3vni-conflict': {
    severity: 'ERROR',
    title: 'Two configurations give one router different L3 VNIs',
    explanation: 'A router has one L3 VNI. Use one number, or set it in only one configuration.',
  },
  'bgp/evpn-rd-conflict': {
    severity: 'ERROR',
    title: 'Two configurations give one VNI different route distinguishers',
    explanation: 'Use one rd, or set it in only one configuration.',
  },
  'bgp/evpn-route-target-conflict': {
    severity: 'ERROR',
    title: 'One configuration lists route targets and another leaves them to FRR',
    explanation:
      'Lists of targets are joined, but an empty one asks for automatic targets. List them in both, or in neither.',
  },
  'bgp/evpn-no-neighbor': {
    severity: 'ERROR',
    title: 'EVPN is advertised with no EVPN neighbour',
    explanation:
      'advertiseVNIs: All, advertiseSVI and l2vnis need a neighbour of that router with evpn in its addressFamilies.',
  },
  'bgp/evpn-l3vni-with-neighbors': {
    severity: 'ERROR',
    title: 'A router with an L3 VNI has neighbours',
    explanation: 'Put the L3 VNI on a VRF router that has no neighbours, in any configuration of the node.',
  },
  'bgp/evpn-duplicate-vni': {
    severity: 'ERROR',
    title: 'One VNI is used twice on a node',
    explanation: 'A number can belong to one VRF only, as either an L2 or an L3 VNI.',
  },
  'bgp/fault-reaches-more-nodes': {
    severity: 'ERROR',
    title: 'The draft brings an existing fault to more nodes',
    explanation:
      "Nodes that took changes until now would be selected by configurations that are invalid or in conflict. frr-k8s's webhook does not check new or relabelled nodes.",
  },
  'bgp/conflict-on-future-nodes': {
    severity: 'WARNING',
    title: 'Two configurations will conflict once a node matches',
    explanation:
      'No node is selected by both today, but every node that one of them selects will be selected by the other.',
  },
  'bgp/unknown-field': {
    severity: 'WARNING',
    title: 'A field is not part of FRRConfiguration',
    explanation:
      'kubectl refuses the object, but other clients store it without the field. A node selector that is left empty in this way selects every node.',
  },
  'bgp/selects-no-node': {
    severity: 'WARNING',
    title: 'A configuration selects no node',
    explanation:
      "It has no effect, and frr-k8s's webhook does not check it. Compare the selector with the nodes' labels.",
  },
  'bgp/ignored-namespace': {
    severity: 'WARNING',
    title: 'A configuration is in a namespace that the daemon ignores',
    explanation:
      'The daemon reads only its own namespace, and says nothing about others. Move the configuration there.',
  },
  'bgp/line-break': {
    severity: 'WARNING',
    title: 'A value with a line break would reach frr.conf',
    explanation:
      'frr-k8s prints values as they are, so what follows the break becomes a command of its own. In a Secret, it usually comes from echo without -n.',
  },
  'bgp/receives-cluster-range': {
    severity: 'WARNING',
    title: 'A receive filter overlaps the pod or Service ranges',
    explanation:
      "A peer could draw the cluster's own traffic away from the node. Narrow the filter, or add the range to the daemon's --always-block.",
  },
  'bgp/exact-length-filter': {
    severity: 'WARNING',
    title: 'A receive filter matches one length only',
    explanation:
      'Without le or ge, a filter accepts that very prefix and none of its subnets. If that is meant, say so with le equal to the length.',
  },
  'bgp/wider-than-always-block': {
    severity: 'WARNING',
    title: 'A route that covers an always-blocked range is accepted',
    explanation: 'Always-block stops a range and its subnets, but not a wider route. Narrow the filter with ge.',
  },
  'bgp/timers-dropped': {
    severity: 'WARNING',
    title: 'The timers have no effect',
    explanation:
      'frr-k8s drops a hold time of 180s or a keepalive of 60s as a default, and then prints neither timer. Change that value by a second.',
  },
  'bgp/keepalive-shortened': {
    severity: 'WARNING',
    title: 'FRR shortens the keepalive time',
    explanation: 'FRR never uses a keepalive above a third of the hold time.',
  },
  'bgp/mode-all-is-local': {
    severity: 'WARNING',
    title: '"mode: all" does not advertise all prefixes',
    explanation:
      "It covers the prefixes of its own router entry and that entry's imports: not those of other configurations, and not learned routes.",
  },
  'bgp/prefix-never-advertised': {
    severity: 'WARNING',
    title: "A router's prefix is advertised to no neighbour",
    explanation: "Listing a prefix on a router advertises nothing. Allow it in a neighbour's toAdvertise.",
  },
  'bgp/graceful-restart-disagreement': {
    severity: 'WARNING',
    title: 'Configurations disagree on graceful restart',
    explanation:
      'The daemon takes whichever it reads first, in no fixed order, so the setting can change from one reconcile to the next.',
  },
  'bgp/address-spelled-twice': {
    severity: 'WARNING',
    title: 'One address is spelled in two ways',
    explanation: 'frr-k8s makes two neighbours of them without merging, while FRR sees one. Use one spelling.',
  },
  'bgp/vrf-named-default': {
    severity: 'WARNING',
    title: 'A router has "vrf: default" beside one with no VRF',
    explanation: 'frr-k8s makes two routers of them without merging, while FRR sees one. Leave vrf out.',
  },
  'bgp/evpn-neighbor-inactive': {
    severity: 'WARNING',
    title: 'An EVPN neighbour is not activated',
    explanation: 'A neighbour is activated for EVPN only if its router has evpn. Add "evpn: {}" to the router.',
  },
  'bgp/frr-will-refuse': {
    severity: 'WARNING',
    title: 'frr-k8s accepts this, but FRR does not',
    explanation: 'The line reaches frr.conf, and the reload fails or leaves it out.',
  },
  'bgp/reload-failed': {
    severity: 'WARNING',
    title: 'FRR did not take the last configuration',
    explanation: "The node's FRRNodeState reports a failed reload. Raw text is the usual cause, as nothing checks it.",
  },
  'bgp/session-down': {
    severity: 'WARNING',
    title: 'A BGP session is not established',
    explanation:
      'No routes are exchanged with this peer. Check that it is reachable, and that both ends agree on the AS numbers and the password.',
  },
  'bgp/password-unknown': {
    severity: 'INFO',
    title: 'A password cannot be checked',
    explanation:
      'Its Secret cannot be read here, so it is not known whether it exists, or whether it equals the password in other configurations.',
  },
} satisfies Catalogue;

export type BgpCode = keyof typeof bgpCatalogue;

export const report = reporterFor(bgpCatalogue);
