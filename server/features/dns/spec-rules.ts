// The checks that need only the pod spec. The errors are those of the API server's validation.
import type { Field } from '../../../common/field.ts';
import { describeObject } from '../../../common/object.ts';
import { didYouMean, listed, nearMatch } from '../../../common/text.ts';
import type { Finding } from '../../model/findings.ts';
import { report } from './catalogue.ts';
import { DNS_POLICIES, type DnsSpec, requestedBase, textsOf } from './dns-spec.ts';
import { fixByEdit, fixByValue } from './edit.ts';
import { listLength, MAX_NAMESERVERS, SEARCH_LIMITS } from './limits.ts';
import { isAddress, searchFault, withoutLeadingZeros } from './syntax.ts';

const CLUSTER_SEARCHES = 3;
const { EXPANDED, LEGACY } = SEARCH_LIMITS;

export const specRules: readonly ((spec: DnsSpec) => Finding[])[] = [
  checkTypes,
  checkPolicy,
  checkPolicyNone,
  checkNameserverCount,
  checkNameserverAddresses,
  checkSearchCount,
  checkSearchLength,
  checkSearchDomains,
  checkOptionNames,
  checkHostNetwork,
  checkLegacyLimits,
];

/** The length of the merged list, leaving out what the node adds. */
export function leastSearchCount(spec: DnsSpec): number {
  return spec.searches.length + (requestedBase(spec) === 'CLUSTER' ? CLUSTER_SEARCHES : 0);
}

export function nameOf(spec: DnsSpec): string {
  return describeObject(spec.field.object);
}

function checkTypes(spec: DnsSpec): Finding[] {
  const config = spec.field.at('dnsConfig');
  const wrong = (field: Field, subject: string, expected: string): Finding[] => {
    const meant = expected === 'a string' && typeof field.value !== 'object' ? String(field.value) : undefined;
    const message = `${nameOf(spec)} cannot be read: ${subject} must be ${expected}, not ${JSON.stringify(field.value)}.`;
    const fixes = meant ? fixByValue(field, meant, 'Puts the value in quotes.') : [];
    return field.exists ? [report('dns/invalid-type', field, { message, subject, fixes })] : [];
  };
  const text = (field: Field, subject: string): Finding[] =>
    field.text() === undefined ? wrong(field, subject, 'a string') : [];
  return [
    ...(config.record() ? [] : wrong(config, 'dnsConfig', 'a map')),
    ...['nameservers', 'searches', 'options'].flatMap((list) =>
      Array.isArray(config.at(list).value) ? [] : wrong(config.at(list), `dnsConfig.${list}`, 'a list'),
    ),
    ...spec.searches.flatMap(({ field }) => text(field, 'a search domain')),
    ...spec.options.flatMap(({ field, name }) => [
      ...text(field.at('name'), 'the name of an option'),
      ...text(field.at('value'), `the value of the option ${name}`),
    ]),
  ];
}

function checkPolicy(spec: DnsSpec): Finding[] {
  const { policy } = spec;
  if (policy === undefined || DNS_POLICIES.some((known) => known === policy)) return [];
  const field = spec.field.at('dnsPolicy');
  const meant = nearMatch(policy, DNS_POLICIES);
  const advice = didYouMean(policy, DNS_POLICIES) || ` Use ${listed(DNS_POLICIES, 'or')}.`;
  const message = `${nameOf(spec)} has the dnsPolicy "${policy}", which does not exist.${advice}`;
  const fixes = meant ? fixByValue(field, meant, 'Corrects the spelling of dnsPolicy.') : [];
  return [report('dns/invalid-policy', field, { message, fixes })];
}

function checkPolicyNone(spec: DnsSpec): Finding[] {
  if (spec.policy !== 'None' || spec.nameservers.length > 0) return [];
  const message = `${nameOf(spec)} has dnsPolicy None but no nameserver. Add one to dnsConfig.nameservers, or choose another policy.`;
  return [report('dns/none-without-nameserver', spec.field.at('dnsPolicy'), { message })];
}

function checkNameserverCount(spec: DnsSpec): Finding[] {
  const count = spec.nameservers.length;
  if (count <= MAX_NAMESERVERS) return [];
  const message = `${nameOf(spec)} lists ${count} nameservers, and the API server accepts at most ${MAX_NAMESERVERS}.`;
  return [report('dns/too-many-nameservers', spec.field.at('dnsConfig', 'nameservers'), { message })];
}

function checkNameserverAddresses(spec: DnsSpec): Finding[] {
  return spec.nameservers.flatMap(({ text, field }) => {
    const start = `The nameserver "${text}" of ${nameOf(spec)}`;
    if (!isAddress(text)) {
      const message = `${start} is not a bare IP address. Write it with no name, port, brackets, zone or prefix.`;
      return [report('dns/invalid-nameserver', field, { message, subject: text })];
    }
    const plain = withoutLeadingZeros(text);
    if (text.includes(':') || plain === text) return [];
    const message = `${start} has leading zeros, which a resolver may read as octal. Write ${plain}.`;
    const fixes = fixByValue(field, plain, 'Removes the leading zeros.');
    return [report('dns/nameserver-leading-zeros', field, { message, subject: text, fixes })];
  });
}

function checkSearchCount(spec: DnsSpec): Finding[] {
  const count = spec.searches.length;
  if (count <= EXPANDED.searches) return [];
  const message = `${nameOf(spec)} lists ${count} search domains, and the API server accepts at most ${EXPANDED.searches}.`;
  return [report('dns/too-many-searches', spec.field.at('dnsConfig', 'searches'), { message })];
}

function checkSearchLength(spec: DnsSpec): Finding[] {
  const length = listLength(textsOf(spec.searches));
  if (length <= EXPANDED.characters) return [];
  const message = `The search list of ${nameOf(spec)} has ${length} characters with its spaces, and the API server accepts at most ${EXPANDED.characters}.`;
  return [report('dns/search-list-too-long', spec.field.at('dnsConfig', 'searches'), { message })];
}

function checkSearchDomains(spec: DnsSpec): Finding[] {
  return spec.searches.flatMap(({ text, field }) => {
    const fault = searchFault(text);
    if (!fault) return [];
    const tidied = text.trim().toLowerCase().replace(/^\./, '');
    const fixes = searchFault(tidied) ? [] : fixByValue(field, tidied, 'Corrects the search domain.');
    const message = `The search domain "${text}" of ${nameOf(spec)} is invalid: ${fault}.`;
    return [report('dns/invalid-search', field, { message, subject: text, fixes })];
  });
}

function checkOptionNames(spec: DnsSpec): Finding[] {
  return spec.options
    .filter(({ name }) => name === '')
    .map(({ field, value }) => {
      const message = `An option in the dnsConfig of ${nameOf(spec)} has no name. Write it like {name: ndots, value: "2"}.`;
      return report('dns/option-name-missing', field, { message, subject: value });
    });
}

function checkHostNetwork(spec: DnsSpec): Finding[] {
  if (!spec.hostNetwork || (spec.policy ?? 'ClusterFirst') !== 'ClusterFirst') return [];
  const message = `${nameOf(spec)} uses the host network with ${spec.policy ? 'dnsPolicy ClusterFirst' : 'no dnsPolicy'}, so it gets the node’s resolv.conf and Service names will not resolve. If they should, use ClusterFirstWithHostNet.`;
  const edit = { policy: 'ClusterFirstWithHostNet' };
  const fixes = fixByEdit(spec, edit, 'Use the cluster’s DNS', 'Sets dnsPolicy to ClusterFirstWithHostNet.');
  return [report('dns/host-network-policy', spec.field.at('hostNetwork'), { message, fixes })];
}

function checkLegacyLimits(spec: DnsSpec): Finding[] {
  const count = leastSearchCount(spec);
  const length = listLength(textsOf(spec.searches));
  if (count <= LEGACY.searches && length <= LEGACY.characters) return [];
  const withCluster = count > spec.searches.length ? `, with the cluster’s ${CLUSTER_SEARCHES}` : '';
  const excess =
    count > LEGACY.searches
      ? `${count} search domains${withCluster}, and the legacy limit is ${LEGACY.searches}`
      : `a search list of ${length} characters, and the legacy limit is ${LEGACY.characters}`;
  const message = `${nameOf(spec)} has ${excess}. It needs Kubernetes 1.26 or later, with containerd 1.5.6 or CRI-O 1.22 or later.`;
  return [report('dns/needs-expanded-config', spec.field.at('dnsConfig', 'searches'), { message })];
}
