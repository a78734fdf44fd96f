import { describeObject } from '../../../common/object.ts';
import { counted } from '../../../common/text.ts';
import type { DnsAudit } from '../../features/dns/audit.ts';
import type { ResolvConfEntry } from '../../features/dns/compose.ts';
import { type KubeletInputs, listKubeletInputs } from '../../features/dns/kubelet.ts';
import { LIMITS_NAMES } from '../../features/dns/limits.ts';
import type { Lookup } from '../../features/dns/lookup.ts';
import { type Meter, type PodDns, usageUnder } from '../../features/dns/pod-dns.ts';
import type { VersionVerdict } from '../../features/dns/versions.ts';
import { gapLines } from '../core/gaps.ts';
import { inWords, type Line, styled, table } from '../lines.ts';

export function resolvConfLines(dns: PodDns): Line[] {
  const rows = (keyword: string, entries: readonly ResolvConfEntry[]): string[][] =>
    entries.map(({ text, source, cut }) => [keyword, text, inWords(source), cut ? `cut: ${inWords(cut)}` : '']);
  const { nameservers, searches, options } = dns.conf;
  const usage = LIMITS_NAMES.map((limits) => usageUnder(dns, limits)).map(({ limits, searches, characters, lost }) => [
    `${inWords(limits)}${limits === dns.kubelet.limits ? ' (in force)' : ''}`,
    describeMeter(searches),
    describeMeter(characters),
    `${lost.length}`,
  ]);
  return [
    ...table(
      ['line', 'entry', 'from', ''],
      [...rows('nameserver', nameservers), ...rows('search', searches), ...rows('options', options)],
    ),
    '',
    ...table(['limits', 'domains', 'characters', 'cut'], usage),
    '',
  ];
}

export function lookupLines({ libc, summary, notes, assumptions, queries }: Lookup): Line[] {
  const sent = queries.filter((query) => query.sent);
  const rows = sent.map(({ name, answer }, index) => [`${index + 1}`, name, inWords(answer.type), answer.explanation]);
  return [
    [styled('bold', `${inWords(libc)}: `), summary],
    ...[...notes, ...assumptions.map((it) => `Assumed: ${it}`)].map((note) => styled('dim', note)),
    ...(rows.length > 0 ? table(['#', 'query', 'answer', ''], rows) : []),
    '',
  ];
}

export function auditLines({ dependents, nodes, nodeCount, gaps }: DnsAudit): Line[] {
  const verdict = ({ version = 'none', support }: VersionVerdict): string => `${version} (${inWords(support)})`;
  const dependentRows = dependents.map(({ object, legacy, refusedByLegacyApi, pods }) => [
    describeObject(object),
    describeMeter(legacy.searches),
    describeMeter(legacy.characters),
    refusedByLegacyApi ? 'refused' : `loses ${counted(legacy.lost.length, 'domain')}`,
    `${pods.length}`,
  ]);
  const nodeRows = nodes.map(({ node, runtime, kubelet, pods }) => [
    node.metadata.name,
    verdict(runtime),
    verdict(kubelet),
    `${pods.length}`,
  ]);
  return [
    `Objects that depend on the expanded limits: ${dependents.length}`,
    ...(dependents.length > 0
      ? table(['object', 'domains', 'characters', 'under legacy limits', 'pods'], dependentRows)
      : []),
    '',
    `Nodes that cannot serve them, or may not: ${nodes.length} of ${nodeCount}`,
    ...(nodes.length > 0 ? table(['node', 'runtime', 'kubelet', 'dependent pods'], nodeRows) : []),
    ...gapLines(gaps),
    '',
  ];
}

export function kubeletLines(inputs: KubeletInputs): Line[] {
  const rows = listKubeletInputs(inputs).map(({ setting, value, certainty, explanation }) => [
    setting,
    setting === 'resolvConf' && value
      ? counted(`${value}`.trimEnd().split('\n').length, 'line')
      : `${value}` || 'empty',
    inWords(certainty),
    explanation,
  ]);
  return table(['kubelet setting', 'value', 'certainty', ''], rows);
}

function describeMeter({ used, limit }: Meter): string {
  return `${used} of ${limit}`;
}
