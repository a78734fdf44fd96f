import { Pencil } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { plainRef, type Ref } from '@/client/refs';
import { useViewQuery } from '@/client/use-query';
import { FindingList } from '@/components/findings/finding-list';
import { ButtonLink } from '@/components/ui/button';
import { Answer, Empty } from '@/components/ui/states';
import { Assumptions } from './kubelet-card';
import { podDnsHref } from './links';
import { Lookup } from './lookup';
import { PodDnsQuery, ResolvConf } from './resolv-conf';

/** The DNS of a workload or pod, for a side panel with no padding of its own. */
export function DnsTab({ object }: { object: Ref }): ReactNode {
  const result = useViewQuery(PodDnsQuery, { ref: plainRef(object) });
  const [name, setName] = useState('');
  return (
    <Answer of={result}>
      {({ state: { dnsPod: dns } }) =>
        dns ? (
          <div className="flex flex-col divide-y">
            <div className="flex items-center justify-between gap-2 px-4 py-2">
              <Assumptions kubelet={dns.kubelet} />
              <ButtonLink small icon={Pencil} href={podDnsHref(dns.holder)} className="ml-auto">
                Edit DNS
              </ButtonLink>
            </div>
            <div className="p-4">
              <Lookup pod={object} name={name} onNameChange={setName} />
            </div>
            <div>
              <ResolvConf dns={dns} />
            </div>
            {dns.findings.length > 0 && <FindingList findings={dns.findings} />}
          </div>
        ) : (
          <Empty title="It has no pod template" />
        )
      }
    </Answer>
  );
}
