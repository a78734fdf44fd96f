import { uniqueBy } from '../../../common/collections.ts';
import type { Origin } from '../../../common/field.ts';
import { type Base, type DnsSpec, requestedBase, textsOf, type Written } from './dns-spec.ts';
import { type LimitsName, lengthOf, MAX_DOMAIN_LENGTH, MAX_NAMESERVERS, SEARCH_LIMITS } from './limits.ts';
import { type NodeFile, splitOption } from './node-file.ts';

/** The kubelet's part in a pod's resolv.conf. */
export interface Kubelet {
  readonly clusterDNS: readonly string[];
  readonly clusterDomain: string;
  readonly nodeFile: NodeFile;
  readonly limits: LimitsName;
}

export const ENTRY_SOURCES = ['CLUSTER', 'NODE', 'POD'] as const;
export type EntrySource = (typeof ENTRY_SOURCES)[number];

export const CUT_REASONS = ['TOO_MANY', 'DOMAIN_TOO_LONG', 'LIST_TOO_LONG'] as const;
export type CutReason = (typeof CUT_REASONS)[number];

export interface ResolvConfEntry {
  readonly text: string;
  readonly source: EntrySource;
  /** Only the pod's own entries have one. */
  readonly origin?: Origin;
  /** Why the kubelet leaves it out. */
  readonly cut?: CutReason;
}

/** The merged lists, with what is cut still in its place. */
export interface ResolvConf {
  readonly base: Base;
  readonly nameservers: readonly ResolvConfEntry[];
  readonly searches: readonly ResolvConfEntry[];
  readonly options: readonly ResolvConfEntry[];
}

type Lists = Omit<ResolvConf, 'base'>;

const NO_ENTRIES: Lists = { nameservers: [], searches: [], options: [] };

export function composeResolvConf(spec: DnsSpec, kubelet: Kubelet): ResolvConf {
  const requested = requestedBase(spec);
  const base = requested === 'CLUSTER' && kubelet.clusterDNS.length === 0 ? 'NODE' : requested;
  if (kubelet.nodeFile.brokenLine !== undefined) return { base, ...NO_ENTRIES };

  const inherited = baseLists(base, spec.namespace, kubelet);
  const { nameservers, searches, options } = spec.hasConfig ? withPodEntries(inherited, spec) : inherited;
  return {
    base,
    nameservers: cutAfter(nameservers, MAX_NAMESERVERS),
    searches: cutSearches(searches, kubelet.limits),
    options,
  };
}

/** What reaches the pod. */
export function kept(entries: readonly ResolvConfEntry[]): string[] {
  return textsOf(entries.filter(({ cut }) => !cut));
}

export function lost(entries: readonly ResolvConfEntry[]): ResolvConfEntry[] {
  return entries.filter(({ cut }) => cut);
}

/** The file, laid out as containerd writes it. */
export function renderResolvConf({ nameservers, searches, options }: ResolvConf): string {
  const lines = [
    ['search', ...kept(searches)],
    ...kept(nameservers).map((address) => ['nameserver', address]),
    ['options', ...kept(options)],
  ];
  return lines.map((words) => (words.length > 1 ? `${words.join(' ')}\n` : '')).join('');
}

function baseLists(base: Base, namespace: string, { clusterDNS, clusterDomain, nodeFile }: Kubelet): Lists {
  if (base === 'NONE') return NO_ENTRIES;
  const nodeSearches = from('NODE', nodeFile.searches);
  if (base === 'NODE') {
    return {
      nameservers: from('NODE', nodeFile.nameservers),
      searches: nodeSearches,
      options: from('NODE', nodeFile.options),
    };
  }
  const clusterSearches = from('CLUSTER', [`${namespace}.svc.${clusterDomain}`, `svc.${clusterDomain}`, clusterDomain]);
  return {
    nameservers: from('CLUSTER', clusterDNS),
    searches: clusterDomain === '' ? nodeSearches : distinct([...clusterSearches, ...nodeSearches]),
    options: from('CLUSTER', ['ndots:5']),
  };
}

function withPodEntries(inherited: Lists, spec: DnsSpec): Lists {
  const own = ({ text, field }: Written): ResolvConfEntry => ({ text, source: 'POD', origin: field });
  const options = new Map<string, ResolvConfEntry>();
  for (const entry of inherited.options) {
    const { name, value } = splitOption(entry.text);
    options.set(name, { ...entry, text: formatOption(name, value) });
  }
  for (const { name, value, field } of spec.options) options.set(name, own({ text: formatOption(name, value), field }));
  return {
    nameservers: distinct([...inherited.nameservers, ...spec.nameservers.map(own)]),
    searches: distinct([...inherited.searches, ...spec.searches.map(own)]),
    options: [...options.values()],
  };
}

function cutSearches(searches: readonly ResolvConfEntry[], limitsName: LimitsName): ResolvConfEntry[] {
  const limits = SEARCH_LIMITS[limitsName];
  // The first entry has no space before it.
  let length = -1;
  return cutAfter(searches, limits.searches).map((entry) => {
    if (entry.cut) return entry;
    if (lengthOf(entry.text) > MAX_DOMAIN_LENGTH) return { ...entry, cut: 'DOMAIN_TOO_LONG' };
    // An entry that is cut still counts: the kubelet cuts from the end, so a shorter entry after it is cut too.
    length += 1 + lengthOf(entry.text);
    return length > limits.characters ? { ...entry, cut: 'LIST_TOO_LONG' } : entry;
  });
}

function cutAfter(entries: readonly ResolvConfEntry[], count: number): ResolvConfEntry[] {
  return entries.map((entry, index) => (index < count ? entry : { ...entry, cut: 'TOO_MANY' }));
}

function from(source: EntrySource, texts: readonly string[]): ResolvConfEntry[] {
  return texts.map((text) => ({ text, source }));
}

function distinct(entries: readonly ResolvConfEntry[]): ResolvConfEntry[] {
  return uniqueBy(entries, ({ text }) => text);
}

function formatOption(name: string, value: string): string {
  return value === '' ? name : `${name}:${value}`;
}
