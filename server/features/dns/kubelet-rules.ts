// The checks that depend on the kubelet's settings.
import ipaddr from 'ipaddr.js';
import type { Origin } from '../../../common/field.ts';
import { counted, listed } from '../../../common/text.ts';
import type { Finding, Fix } from '../../model/findings.ts';
import { report } from './catalogue.ts';
import { type CutReason, kept, lost, type ResolvConfEntry } from './compose.ts';
import { type DnsSpec, requestedBase, textsOf } from './dns-spec.ts';
import { fixByEdit } from './edit.ts';
import { isKnown } from './kubelet.ts';
import {
  fitsWithin,
  listLength,
  MAX_DOMAIN_LENGTH,
  MAX_NAMESERVERS,
  MUSL_SEARCH_OVERFLOW,
  SEARCH_LIMITS,
} from './limits.ts';
import { splitOption } from './node-file.ts';
import type { PodDns } from './pod-dns.ts';
import { nameOf } from './spec-rules.ts';

export interface KubeletRule {
  readonly check: (dns: PodDns) => Finding[];
  /** False where the finding would rest on assumptions alone. A check of the whole state then leaves it out. */
  readonly hasKnownInputs: (dns: PodDns) => boolean;
}

const knowsNodeFile = ({ inputs }: PodDns): boolean => isKnown(inputs.resolvConf);
const knowsClusterDNS = ({ inputs }: PodDns): boolean => isKnown(inputs.clusterDNS);
const knowsNameservers = (dns: PodDns): boolean => (dns.conf.base === 'CLUSTER' ? knowsClusterDNS : knowsNodeFile)(dns);
// A node's file that is taken to be empty can only make the list seem shorter than it is.
const knowsSearches = (dns: PodDns): boolean =>
  knowsNodeFile(dns) || isKnown(dns.inputs.clusterDomain) || dns.inputs.limits.certainty === 'GIVEN';

export const kubeletRules: readonly KubeletRule[] = [
  { check: checkNodeFile, hasKnownInputs: knowsNodeFile },
  { check: checkClusterDns, hasKnownInputs: knowsClusterDNS },
  { check: checkNameserversKept, hasKnownInputs: knowsNameservers },
  { check: checkNameserversReachable, hasKnownInputs: knowsNodeFile },
  { check: checkSearchesKept, hasKnownInputs: knowsSearches },
  { check: checkMuslSearches, hasKnownInputs: knowsSearches },
];

function checkNodeFile({ spec, kubelet }: PodDns): Finding[] {
  const { brokenLine } = kubelet.nodeFile;
  if (brokenLine === undefined) return [];
  const message = `${nameOf(spec)} cannot start: line ${brokenLine} of the node’s resolv.conf says "nameserver" with no address, and the kubelet refuses the file. Complete or remove that line.`;
  return [report('dns/resolv-conf-unreadable', spec.field, { message })];
}

function checkClusterDns({ spec, conf }: PodDns): Finding[] {
  if (requestedBase(spec) === conf.base) return [];
  const message = `${nameOf(spec)} asks for the cluster’s DNS, but the kubelet’s clusterDNS is empty. It gets the node’s resolv.conf, and Service names will not resolve.`;
  return [report('dns/no-cluster-dns', spec.field.at('dnsPolicy'), { message })];
}

function checkNameserversKept({ spec, conf }: PodDns): Finding[] {
  const dropped = lost(conf.nameservers);
  if (dropped.length === 0) return [];
  const message = `${nameOf(spec)} loses ${counted(dropped.length, 'nameserver')}, as the kubelet keeps only the first ${MAX_NAMESERVERS} of the merged list: ${listed(textsOf(dropped))}.`;
  return [report('dns/nameservers-truncated', placeOf(spec, dropped), { message })];
}

function checkNameserversReachable({ spec, conf }: PodDns): Finding[] {
  if (spec.hostNetwork) return [];
  const loopback = kept(conf.nameservers.filter(({ source }) => source === 'NODE')).filter(
    (address) => ipaddr.isValid(address) && ipaddr.process(address).range() === 'loopback',
  );
  if (loopback.length === 0) return [];
  const message = `${nameOf(spec)} inherits the nameserver ${listed(loopback)} from the node, but inside a pod that address is the pod itself. Point the kubelet’s resolvConf at a file with the real servers.`;
  return [report('dns/loopback-nameserver', spec.field.at('dnsPolicy'), { message })];
}

function checkSearchesKept(dns: PodDns): Finding[] {
  const { spec, conf, kubelet } = dns;
  const dropped = lost(conf.searches);
  if (dropped.length === 0) return [];
  const limits = SEARCH_LIMITS[kubelet.limits];
  const rules: Record<CutReason, string> = {
    TOO_MANY: `the first ${limits.searches} of ${conf.searches.length}`,
    DOMAIN_TOO_LONG: `domains of up to ${MAX_DOMAIN_LENGTH} characters`,
    LIST_TOO_LONG: `what fits in ${limits.characters} characters`,
  };
  const broken = [...new Set(dropped.flatMap(({ cut }) => (cut ? rules[cut] : [])))];
  const message = `${nameOf(spec)} loses ${counted(dropped.length, 'search domain')}: ${listed(textsOf(dropped), 'and', 8)}. Of the merged list, the kubelet keeps only ${listed(broken)}.`;
  const fixes = [...leaveOutNodeSearches(dns), ...removeLostSearches(dns)];
  return [report('dns/searches-truncated', placeOf(spec, dropped), { message, fixes })];
}

function checkMuslSearches({ spec, conf }: PodDns): Finding[] {
  const length = listLength(kept(conf.searches));
  if (length < MUSL_SEARCH_OVERFLOW) return [];
  const message = `The search list of ${nameOf(spec)} has ${length} characters. From ${MUSL_SEARCH_OVERFLOW}, musl (Alpine images) ignores all of it, so that no short name resolves.`;
  return [report('dns/musl-search-too-long', spec.field.at('dnsConfig', 'searches'), { message })];
}

/** Offered only with a known cluster DNS, as it writes that address into the object. */
function leaveOutNodeSearches(dns: PodDns): Fix[] {
  const { spec, conf, kubelet, inputs } = dns;
  if (conf.base !== 'CLUSTER' || !knowsClusterDNS(dns) || !isKnown(inputs.clusterDomain)) return [];
  const cluster = conf.searches.filter(({ source }) => source === 'CLUSTER');
  const searches = [...new Set(textsOf([...cluster, ...spec.searches]))];
  const givenUp = textsOf(conf.searches).filter((search) => !searches.includes(search));
  const losesOwn = lost(conf.searches).some(({ source }) => source === 'POD');
  if (!losesOwn || givenUp.length === 0 || !fitsWithin(searches, SEARCH_LIMITS[kubelet.limits])) return [];
  const edit = {
    policy: 'None',
    nameservers: kept(conf.nameservers),
    searches,
    options: kept(conf.options).map(splitOption),
  };
  const description = `Sets dnsPolicy to None and writes out the cluster’s settings, so that all of the pod’s own domains fit. It gives up the node’s ${listed(givenUp)}, and no longer follows a change of the cluster’s DNS address.`;
  return fixByEdit(spec, edit, 'Leave out the node’s search domains', description);
}

function removeLostSearches({ spec, conf }: PodDns): Fix[] {
  const dropped = new Set(textsOf(lost(conf.searches).filter(({ source }) => source === 'POD')));
  if (dropped.size === 0) return [];
  const searches = textsOf(spec.searches).filter((search) => !dropped.has(search));
  const description = `Removes ${listed([...dropped])} from dnsConfig. Names in there must be written in full, as they must today.`;
  return fixByEdit(spec, { searches }, 'Remove the domains that are cut', description);
}

function placeOf(spec: DnsSpec, dropped: readonly ResolvConfEntry[]): Origin {
  return dropped.find(({ origin }) => origin)?.origin ?? spec.field;
}
