import { Pencil, Undo2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { graphql } from '@/client/generated';
import type { DnsCertainty, DnsKubeletFieldsFragment } from '@/client/generated/graphql';
import { changeSettings, useSettings } from '@/client/session';
import { counted } from '@/common/text';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Input, Labelled, Select, TextArea } from '@/components/ui/fields';
import { Card } from '@/components/ui/page';
import type { Tone } from '@/components/ui/tone';
import { wordsOf } from './words';

graphql(`
  fragment DnsKubeletFields on DnsKubelet {
    clusterDNS clusterDomain resolvConf limits
    grounds { setting certainty explanation }
  }
`);

const CERTAINTIES: Readonly<Record<DnsCertainty, readonly [string, Tone]>> = {
  GIVEN: ['Given', 'accent'],
  DISCOVERED: ['Discovered', 'neutral'],
  GUESSED: ['Guessed', 'warning'],
  ASSUMED: ['Assumed', 'warning'],
};

const LABELS: Readonly<Record<string, string>> = {
  clusterDNS: 'Cluster DNS',
  clusterDomain: 'Cluster domain',
  resolvConf: 'Node’s resolv.conf',
  limits: 'Search limits',
};

interface Props {
  readonly kubelet: DnsKubeletFieldsFragment;
}

export function KubeletCard({ kubelet }: Props): ReactNode {
  const [isEditing, setEditing] = useState(false);
  const values: Readonly<Record<string, string>> = {
    clusterDNS: kubelet.clusterDNS.join(', '),
    clusterDomain: kubelet.clusterDomain,
    resolvConf: kubelet.resolvConf && counted(kubelet.resolvConf.trimEnd().split('\n').length, 'line'),
    limits: kubelet.limits === 'EXPANDED' ? 'Expanded' : 'Legacy',
  };
  return (
    <Card
      title="Kubelet settings"
      actions={
        <Button
          small
          icon={isEditing ? undefined : Pencil}
          aria-expanded={isEditing}
          onClick={() => setEditing(!isEditing)}
        >
          {isEditing ? 'Done' : 'Change'}
        </Button>
      }
    >
      <div className="@container">
        <dl className="grid @3xl:grid-cols-4 @sm:grid-cols-2 gap-x-6 gap-y-3">
          {kubelet.grounds.map(({ setting, certainty, explanation }) => (
            <div key={setting} className="min-w-0">
              <dt className="font-medium text-muted text-xs">{LABELS[setting]}</dt>
              <dd className="wrap-anywhere flex flex-wrap items-center gap-x-2 py-0.5">
                {values[setting] || 'Empty'}
                <Badge tone={CERTAINTIES[certainty][1]}>{CERTAINTIES[certainty][0]}</Badge>
              </dd>
              <dd className="text-muted text-xs">{explanation}</dd>
            </div>
          ))}
        </dl>
        {isEditing && <KubeletForm kubelet={kubelet} />}
      </div>
    </Card>
  );
}

/** A sentence on what an answer takes for granted, or nothing. */
export function Assumptions({ kubelet }: Props): ReactNode {
  const unsure = kubelet.grounds.filter(({ certainty }) => certainty === 'ASSUMED' || certainty === 'GUESSED');
  if (unsure.length === 0) return null;
  return (
    <p className="flex flex-wrap items-center gap-1.5 text-muted text-xs">
      Assumed:
      {unsure.map(({ setting, explanation }) => (
        <Badge key={setting} tone="warning" title={explanation}>
          {LABELS[setting]}
        </Badge>
      ))}
    </p>
  );
}

function KubeletForm({ kubelet }: Props): ReactNode {
  const given = useSettings() ?? {};
  const forget = (): void =>
    changeSettings({ clusterDNS: null, clusterDomain: null, resolvConf: null, dnsLimits: null });
  return (
    <div className="mt-4 grid @3xl:grid-cols-4 @sm:grid-cols-2 gap-x-6 gap-y-3 border-t pt-4">
      <Labelled label="Cluster DNS" hint="The kubelet’s clusterDNS.">
        <Input
          mono
          value={(given.clusterDNS ?? kubelet.clusterDNS).join(', ')}
          onChange={(text) => changeSettings({ clusterDNS: wordsOf(text) })}
        />
      </Labelled>
      <Labelled label="Cluster domain" hint="The kubelet’s clusterDomain.">
        <Input
          mono
          value={given.clusterDomain ?? kubelet.clusterDomain}
          onChange={(text) => changeSettings({ clusterDomain: text.trim() })}
        />
      </Labelled>
      <Labelled label="Node’s resolv.conf" hint="Paste the file that the kubelet’s resolvConf names.">
        <TextArea
          rows={4}
          placeholder={'nameserver 10.0.0.2\nsearch corp.example.com'}
          value={given.resolvConf ?? kubelet.resolvConf}
          onChange={(resolvConf) => changeSettings({ resolvConf })}
        />
      </Labelled>
      <div className="flex flex-col gap-3">
        <Labelled label="Search limits" hint="These settings hold in this tab. They change nothing in the cluster.">
          <Select
            value={given.dnsLimits ?? kubelet.limits}
            onChange={(dnsLimits) => changeSettings({ dnsLimits })}
            choices={[
              { value: 'EXPANDED', label: 'Expanded: 32 and 2,048' },
              { value: 'LEGACY', label: 'Legacy: 6 and 256' },
            ]}
          />
        </Labelled>
        <Button small icon={Undo2} className="self-start" onClick={forget}>
          Forget my settings
        </Button>
      </div>
    </div>
  );
}
