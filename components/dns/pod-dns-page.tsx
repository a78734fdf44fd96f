'use client';

import { FileCode, Undo2 } from 'lucide-react';
import { useSearchParams } from 'next/navigation';
import type { ReactNode } from 'react';
import { draft, useDraftEntry } from '@/client/draft';
import type { DnsPodFieldsFragment } from '@/client/generated/graphql';
import { objectHref, plainRef, type Ref, refFromParams, refName } from '@/client/refs';
import { useViewQuery } from '@/client/use-query';
import { useUrlState } from '@/client/use-url-state';
import { keyOfRef } from '@/common/object';
import { FindingList } from '@/components/findings/finding-list';
import { Button, ButtonLink } from '@/components/ui/button';
import { Card, Page } from '@/components/ui/page';
import { Answer, Empty, Notice } from '@/components/ui/states';
import { CopyButton } from '@/components/ui/take-away';
import { TextLink } from '@/components/ui/text';
import { KubeletCard } from './kubelet-card';
import { podDnsHref } from './links';
import { Lookup } from './lookup';
import { PodDnsQuery, ResolvConf } from './resolv-conf';
import { SettingsForm } from './settings-form';

const PARENT = { title: 'DNS', href: '/dns/' };

export function PodDnsPage(): ReactNode {
  const ref = refFromParams(useSearchParams());
  if (ref) return <PodDns key={keyOfRef(ref)} pod={ref} />;
  return (
    <Page title="Pod DNS" parent={PARENT}>
      <Empty title="This address names no pod or workload" />
    </Page>
  );
}

function PodDns({ pod }: { pod: Ref }): ReactNode {
  const result = useViewQuery(PodDnsQuery, { ref: plainRef(pod) });
  const isInDraft = Boolean(useDraftEntry(pod));
  return (
    <Page
      title={`${result.data?.state.dnsPod?.object.ref.kindLabel ?? pod.kind} ${refName(pod)}`}
      parent={PARENT}
      actions={
        <>
          {isInDraft && (
            <Button icon={Undo2} onClick={() => draft.discard([pod])}>
              Take out of the draft
            </Button>
          )}
          <ButtonLink icon={FileCode} href={objectHref(pod)}>
            YAML
          </ButtonLink>
        </>
      }
    >
      <Answer of={result}>
        {({ state: { dnsPod } }) =>
          dnsPod ? (
            <Details dns={dnsPod} />
          ) : (
            <Empty title="Not in this view">It does not exist, or has no pod template.</Empty>
          )
        }
      </Answer>
    </Page>
  );
}

function Details({ dns }: { dns: DnsPodFieldsFragment }): ReactNode {
  const [name, setName] = useUrlState('lookup');
  return (
    <>
      {dns.kubeletReports.map((report) => (
        <Notice key={report} tone="warning" title="The kubelet reports">
          {report}
        </Notice>
      ))}
      <div className="grid items-start gap-4 lg:grid-cols-2">
        <div className="flex min-w-0 flex-col gap-4">
          <Card title="DNS settings" description="Edits go into your draft">
            <Settings dns={dns} />
          </Card>
          <Card flush title="resolv.conf" actions={<CopyButton text={dns.text} label="Copy the file" />}>
            <ResolvConf dns={dns} />
          </Card>
        </div>
        <div className="flex min-w-0 flex-col gap-4">
          <Card title="Lookup">
            <Lookup pod={dns.object.ref} name={name} onNameChange={setName} />
          </Card>
          {dns.findings.length > 0 && (
            <Card flush title="Findings">
              <FindingList findings={dns.findings} />
            </Card>
          )}
        </div>
      </div>
      <KubeletCard kubelet={dns.kubelet} />
    </>
  );
}

function Settings({ dns }: { dns: DnsPodFieldsFragment }): ReactNode {
  const holder = dns.object.generatedFrom ?? dns.holder;
  if (keyOfRef(holder) !== keyOfRef(dns.object.ref)) {
    return (
      <p>
        They come from <TextLink href={podDnsHref(holder)}>{`${holder.kindLabel} ${refName(holder)}`}</TextLink>. Change
        them there.
      </p>
    );
  }
  if (dns.object.isTrimmed)
    return <p>The DNS settings of a running pod cannot be changed. Create it again with others.</p>;
  return <SettingsForm object={dns.object.ref} />;
}
