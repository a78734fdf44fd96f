import clsx from 'clsx';
import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import type { DnsCut, DnsEntryFieldsFragment, DnsEntrySource, DnsPodFieldsFragment } from '@/client/generated/graphql';
import { counted } from '@/common/text';
import { Badge } from '@/components/ui/badge';
import { Empty, Notice } from '@/components/ui/states';
import { Meters } from './meters';

graphql(`
  fragment DnsEntryFields on DnsEntry { text source cut }
`);

export const PodDnsQuery = graphql(`
  query PodDns($view: ViewInput!, $ref: ObjectRefInput!) { state(view: $view) { dnsPod(ref: $ref) { ...DnsPodFields } } }
`);

graphql(`
  fragment DnsPodFields on DnsPod {
    object { ref { ...RefFields } isTrimmed generatedFrom { ...RefFields } }
    holder { ...RefFields }
    settings { policy hostNetwork nameservers searches options { name value } }
    nameservers { ...DnsEntryFields }
    searches { ...DnsEntryFields }
    options { ...DnsEntryFields }
    text kubeletReports
    kubelet { ...DnsKubeletFields }
    usage { ...DnsUsageFields }
    findings(folded: true) { ...FindingFields }
  }
`);

const SOURCES: Readonly<Record<DnsEntrySource, string>> = { CLUSTER: 'cluster', NODE: 'node', POD: 'pod' };

const CUTS: Readonly<Record<DnsCut, string>> = {
  TOO_MANY: 'Cut: too many',
  DOMAIN_TOO_LONG: 'Cut: over 253 characters',
  LIST_TOO_LONG: 'Cut: list too long',
};

/** The meters, then the file with an entry to a line. For a flush Card. */
export function ResolvConf({ dns }: { dns: DnsPodFieldsFragment }): ReactNode {
  const lists = { nameserver: dns.nameservers, search: dns.searches, options: dns.options };
  const cut = [...dns.nameservers, ...dns.searches].filter((entry) => entry.cut);
  return (
    <>
      <div className="flex flex-col gap-3 border-b p-4">
        <Meters usage={dns.usage} inForce={dns.kubelet.limits} />
        {cut.length > 0 && (
          <Notice tone="warning" title={`The kubelet cuts ${counted(cut.length, 'entry', 'entries')}`}>
            <span className="line-clamp-2">{cut.map(({ text }) => text).join(', ')}</span>
          </Notice>
        )}
      </div>
      {Object.values(lists).flat().length === 0 ? (
        <Empty title="The file is empty">
          Nothing is inherited from the node, as far as is known, and the pod adds nothing.
        </Empty>
      ) : (
        <table aria-label="Entries of resolv.conf" className="w-full text-xs">
          {Object.entries(lists).map(([keyword, entries]) => (
            <Entries key={keyword} keyword={keyword} entries={entries} />
          ))}
        </table>
      )}
    </>
  );
}

function Entries({ keyword, entries }: { keyword: string; entries: readonly DnsEntryFieldsFragment[] }): ReactNode {
  if (entries.length === 0) return null;
  return (
    <tbody className="not-last:border-b [&>tr:first-child>*]:pt-2 [&>tr:last-child>*]:pb-2">
      {entries.map(({ text, source, cut }, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a list may hold one entry twice
        <tr key={index} className={clsx('*:py-0.5 *:align-baseline', cut && 'bg-error-soft')}>
          <th scope="row" className="w-0 pr-3 pl-4 text-left font-mono font-normal text-muted">
            <span className={clsx(index > 0 && 'sr-only')}>{keyword}</span>
          </th>
          <td className="wrap-anywhere font-mono">
            {cut ? <del>{text}</del> : text}
            {cut && <span className="ml-2 whitespace-nowrap font-sans text-error">{CUTS[cut]}</span>}
          </td>
          <td className="w-0 pr-4 pl-2 text-right">
            <Badge tone={source === 'POD' ? 'accent' : 'neutral'} title={`From the ${SOURCES[source]}`}>
              {SOURCES[source]}
            </Badge>
          </td>
        </tr>
      ))}
    </tbody>
  );
}
