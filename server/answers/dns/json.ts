import { z } from 'zod';
import { refOf } from '../../../common/object.ts';
import type { DnsAudit } from '../../features/dns/audit.ts';
import { type DnsChange, diffOfFiles } from '../../features/dns/changes.ts';
import { findingsOfPodDns } from '../../features/dns/checks.ts';
import { ANSWER_TYPES } from '../../features/dns/cluster-zone.ts';
import {
  CUT_REASONS,
  ENTRY_SOURCES,
  kept,
  type ResolvConfEntry,
  renderResolvConf,
} from '../../features/dns/compose.ts';
import { CERTAINTIES, type KubeletInputs, listKubeletInputs } from '../../features/dns/kubelet.ts';
import { LIMITS_NAMES } from '../../features/dns/limits.ts';
import { LOOKUP_OUTCOMES, type Lookup } from '../../features/dns/lookup.ts';
import { kubeletReports, type PodDns, usageUnder } from '../../features/dns/pod-dns.ts';
import { LIBCS } from '../../features/dns/query-order.ts';
import { RESTART_TYPES } from '../../features/dns/restart.ts';
import { SUPPORT_LEVELS, type VersionVerdict } from '../../features/dns/versions.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import type { Answer } from '../answer.ts';
import { gapsShape, presentGaps } from '../core/gaps.ts';
import { findingJson, objectRefJson, presentFinding } from '../core/json.ts';

const texts = z.array(z.string());
export const limitsJson = z.enum(LIMITS_NAMES);
const supportJson = z.enum(SUPPORT_LEVELS);

const kubeletJson = z
  .object({
    clusterDNS: texts,
    clusterDomain: z.string(),
    resolvConf: z.string(),
    limits: limitsJson,
    grounds: z.array(
      z.object({
        setting: z.string(),
        certainty: z.enum(CERTAINTIES),
        explanation: z.string(),
      }),
    ),
  })
  .meta({
    id: 'DnsKubelet',
    description: 'What the kubelet is taken to be set to, and where each setting was learnt.',
  });

const entryJson = z
  .object({
    text: z.string(),
    source: z.enum(ENTRY_SOURCES),
    cut: z.enum(CUT_REASONS).optional(),
  })
  .meta({ id: 'DnsEntry' });

const meterJson = z.object({ used: z.int(), limit: z.int() });
const usageJson = z
  .object({ limits: limitsJson, searches: meterJson, characters: meterJson, lost: texts })
  .meta({ id: 'DnsUsage' });

export const podDnsJson = z.object({
  object: objectRefJson,
  nameservers: texts,
  searches: texts,
  options: texts,
  findings: z.array(findingJson),
  text: z.string().describe('The file that reaches the pod.'),
  entries: z
    .object({ nameservers: z.array(entryJson), searches: z.array(entryJson), options: z.array(entryJson) })
    .describe('The merged lists, with what is cut still in its place.'),
  usage: z.array(usageJson),
  kubelet: kubeletJson,
  kubeletReports: texts.describe('The messages of DNSConfigForming events about its pods.'),
});

const queryJson = z.object({
  name: z.string(),
  search: z.string().optional().describe('The search domain that was appended.'),
  sent: z.boolean().describe('False for those that would come next, had the resolver not stopped.'),
  answer: z.object({
    type: z.enum(ANSWER_TYPES),
    explanation: z.string(),
    object: objectRefJson.optional(),
    addresses: texts,
  }),
});

export const lookupsJson = z.object({
  lookups: z.array(
    z.object({
      libc: z.enum(LIBCS),
      ndots: z.int(),
      queries: z.array(queryJson),
      outcome: z.enum(LOOKUP_OUTCOMES),
      wasted: z.int(),
      summary: z.string(),
      notes: texts,
      assumptions: texts,
    }),
  ),
  kubelet: kubeletJson,
});

const verdictJson = z.object({ version: z.string().optional(), support: supportJson, reason: z.string() });

export const auditJson = z.object({
  dependents: z.array(
    z.object({ object: objectRefJson, legacy: usageJson, refusedByLegacyApi: z.boolean(), podCount: z.int() }),
  ),
  nodes: z
    .array(
      z.object({
        node: objectRefJson,
        support: supportJson,
        runtime: verdictJson,
        kubelet: verdictJson,
        pods: z.array(objectRefJson),
      }),
    )
    .describe('Those that cannot serve the expanded limits, then those of which it is not known.'),
  nodeCount: z.int(),
  ...gapsShape,
  kubelet: kubeletJson,
});

export const dnsChangeJson = z.object({
  object: objectRefJson,
  diff: z.string().describe('Of the resolv.conf, as unified text.'),
  restart: z.object({
    type: z.enum(RESTART_TYPES),
    explanation: z.string(),
  }),
  kubelet: kubeletJson,
});

export function presentPodDns(snapshot: Snapshot, dns: PodDns): Answer<typeof podDnsJson> {
  const { nameservers, searches, options } = dns.conf;
  const { object } = dns.spec.field;
  const shown = (entries: readonly ResolvConfEntry[]): Omit<ResolvConfEntry, 'origin'>[] =>
    entries.map(({ origin, ...entry }) => entry);
  return {
    object: refOf(object),
    nameservers: kept(nameservers),
    searches: kept(searches),
    options: kept(options),
    findings: findingsOfPodDns(snapshot, dns).map(presentFinding),
    text: renderResolvConf(dns.conf),
    entries: { nameservers: shown(nameservers), searches: shown(searches), options: shown(options) },
    usage: LIMITS_NAMES.map((limits) => usageUnder(dns, limits)),
    kubelet: presentKubelet(dns.inputs),
    kubeletReports: kubeletReports(snapshot, object),
  };
}

export function presentLookups(lookups: readonly Lookup[], inputs: KubeletInputs): Answer<typeof lookupsJson> {
  return {
    lookups: lookups.map((lookup) => ({
      ...lookup,
      queries: lookup.queries.map(({ answer: { object, addresses = [], ...answer }, ...query }) => ({
        ...query,
        answer: { ...answer, object: object && refOf(object), addresses },
      })),
    })),
    kubelet: presentKubelet(inputs),
  };
}

export function presentAudit({ dependents, nodes, nodeCount, gaps, inputs }: DnsAudit): Answer<typeof auditJson> {
  const shown = ({ field, ...verdict }: VersionVerdict): Omit<VersionVerdict, 'field'> => verdict;
  return {
    dependents: dependents.map(({ object, pods, ...rest }) => ({
      object: refOf(object),
      ...rest,
      podCount: pods.length,
    })),
    nodes: nodes.map(({ node, support, runtime, kubelet, pods }) => ({
      node: refOf(node),
      support,
      runtime: shown(runtime),
      kubelet: shown(kubelet),
      pods: pods.map(refOf),
    })),
    nodeCount,
    ...presentGaps(gaps),
    kubelet: presentKubelet(inputs),
  };
}

export function presentDnsChange(change: DnsChange): Answer<typeof dnsChangeJson> {
  const { object, restart, inputs } = change;
  return { object: refOf(object), diff: diffOfFiles(change), restart, kubelet: presentKubelet(inputs) };
}

function presentKubelet(inputs: KubeletInputs): Answer<typeof kubeletJson> {
  return {
    clusterDNS: inputs.clusterDNS.value,
    clusterDomain: inputs.clusterDomain.value,
    resolvConf: inputs.resolvConf.value,
    limits: inputs.limits.value,
    grounds: listKubeletInputs(inputs).map(({ setting, certainty, explanation }) => ({
      setting,
      certainty,
      explanation,
    })),
  };
}
