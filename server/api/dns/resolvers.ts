import { refOf } from '../../../common/object.ts';
import { gravestFirst, severitiesOn } from '../../answers/core/gravity.ts';
import { pageOf } from '../../answers/paging.ts';
import { foldFindings } from '../../changes/findings.ts';
import { refFrom, withoutNulls } from '../../changes/input.ts';
import { auditDns } from '../../features/dns/audit.ts';
import { diffOfFiles } from '../../features/dns/changes.ts';
import { findingsOfPodDns } from '../../features/dns/checks.ts';
import { renderResolvConf } from '../../features/dns/compose.ts';
import { type DnsSpec, textsOf } from '../../features/dns/dns-spec.ts';
import { editDns } from '../../features/dns/edit.ts';
import { dnsEffect } from '../../features/dns/effect.ts';
import { kubeletInputs, listKubeletInputs } from '../../features/dns/kubelet.ts';
import { LIMITS_NAMES } from '../../features/dns/limits.ts';
import { lookUp } from '../../features/dns/lookup.ts';
import { dnsSpecOf, listOwnerSpecs, rootOwnerOf } from '../../features/dns/owners.ts';
import { kubeletReports, podDnsOf, usageUnder } from '../../features/dns/pod-dns.ts';
import { itemsOf } from '../../model/effect.ts';
import { describeGap } from '../../model/gap.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';
import type { Resolvers } from '../graphql/generated.ts';
import type { DnsPodMapper } from './mappers.ts';

export const dnsResolvers: Resolvers = {
  State: {
    dnsPod: ({ snapshot }, { ref }) => {
      const object = snapshot.find(refFrom(ref));
      const spec = object && dnsSpecOf(object);
      return spec && podIn(snapshot, spec);
    },
    dnsPods: async ({ snapshot }, { namespace, search, problemsFirst, ...request }, { signal }) => {
      const specs = listOwnerSpecs(snapshot, namespace ?? undefined, search ?? undefined);
      const ordered = await gravestFirst({ snapshot, problemsFirst, signal }, specs, ({ field }) =>
        severitiesOn(snapshot, field.object, ['dns']),
      );
      const page = pageOf(ordered, request);
      return { ...page, items: page.items.map((spec) => podIn(snapshot, spec)) };
    },
    dnsKubelet: ({ snapshot }) => kubeletInputs(snapshot, undefined),
    dnsAudit: ({ snapshot }) => auditDns(snapshot),
  },
  Plan: { dns: (plan) => itemsOf(dnsEffect, plan), dnsPage: (plan, page) => pageOf(itemsOf(dnsEffect, plan), page) },
  DnsPod: {
    object: ({ spec }) => spec.field.object,
    holder: ({ snapshot, spec }) => refOf(rootOwnerOf(snapshot, spec.field.object)),
    settings: ({ spec }) => ({ ...spec, nameservers: textsOf(spec.nameservers), searches: textsOf(spec.searches) }),
    base: ({ conf }) => conf.base,
    nameservers: ({ conf }) => conf.nameservers,
    searches: ({ conf }) => conf.searches,
    options: ({ conf }) => conf.options,
    text: ({ conf }) => renderResolvConf(conf),
    kubelet: ({ inputs }) => inputs,
    usage: (dns) => LIMITS_NAMES.map((limits) => usageUnder(dns, limits)),
    findings: (dns, { folded }) => {
      const findings = findingsOfPodDns(dns.snapshot, dns);
      return folded ? foldFindings(findings) : findings;
    },
    kubeletReports: ({ snapshot, spec }) => kubeletReports(snapshot, spec.field.object),
    lookup: (dns, { name }) => lookUp(dns.snapshot, dns, name),
    edited: ({ spec }, { edit }) => editDns(spec, withoutNulls(edit)),
  },
  DnsKubelet: {
    clusterDNS: ({ clusterDNS }) => clusterDNS.value,
    clusterDomain: ({ clusterDomain }) => clusterDomain.value,
    resolvConf: ({ resolvConf }) => resolvConf.value,
    limits: ({ limits }) => limits.value,
    grounds: listKubeletInputs,
  },
  DnsAnswer: {
    object: ({ object }) => object && refOf(object),
    addresses: ({ addresses }) => addresses ?? [],
  },
  DnsAudit: {
    dependents: ({ dependents }, page) => pageOf(dependents, page),
    nodes: ({ nodes }, page) => pageOf(nodes, page),
    gaps: ({ gaps }) => gaps.map(describeGap),
    analysisGaps: ({ gaps }) => gaps,
  },
  DnsDependent: { object: ({ object }) => refOf(object), podCount: ({ pods }) => pods.length },
  DnsAuditedNode: { node: ({ node }) => refOf(node), pods: ({ pods }) => pods.map(refOf) },
  DnsChange: { object: ({ object }) => refOf(object), diff: diffOfFiles, kubelet: ({ inputs }) => inputs },
};

function podIn(snapshot: Snapshot, spec: DnsSpec): DnsPodMapper {
  return { ...podDnsOf(snapshot, spec), snapshot };
}
