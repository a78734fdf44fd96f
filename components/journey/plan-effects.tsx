import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import type { JourneyEffectsFragment } from '@/client/generated/graphql';
import { hrefWith } from '@/client/refs';
import { Badge } from '@/components/ui/badge';
import { Card } from '@/components/ui/page';
import { TextLink } from '@/components/ui/text';
import type { Tone } from '@/components/ui/tone';

graphql(`
  fragment JourneyEffects on Plan { darkHosts { reason hosts partlyHosts certain } }
`);

const MAX_HOSTS = 12;

export function JourneyEffects({ plan: { darkHosts } }: { plan: JourneyEffectsFragment }): ReactNode {
  if (darkHosts.length === 0) return null;
  return (
    <Card flush title="Hosts that go dark" className="border-error">
      <ul className="divide-y">
        {darkHosts.map(({ reason, hosts, partlyHosts, certain }) => (
          <li key={reason} className="flex flex-col gap-1.5 px-4 py-3">
            <p className="font-medium">{reason}</p>
            <Hosts
              hosts={hosts}
              tone={certain ? 'error' : 'warning'}
              label={certain ? 'All requests' : 'Perhaps all requests'}
            />
            <Hosts hosts={partlyHosts} tone="warning" label={certain ? 'Some requests' : 'Perhaps some requests'} />
          </li>
        ))}
      </ul>
    </Card>
  );
}

function Hosts({ hosts, tone, label }: { hosts: readonly string[]; tone: Tone; label: string }): ReactNode {
  if (hosts.length === 0) return null;
  const rest = hosts.slice(MAX_HOSTS);
  return (
    <div className="flex flex-wrap items-baseline gap-x-3 gap-y-1">
      <Badge tone={tone}>{label}</Badge>
      {hosts.slice(0, MAX_HOSTS).map((host) => (
        <TextLink key={host} href={hrefWith('/trace/', { url: `http://${host.replace('*', 'any')}/` })}>
          {host}
        </TextLink>
      ))}
      {rest.length > 0 && (
        <details>
          <summary className="w-fit text-muted">{`${rest.length.toLocaleString('en')} more`}</summary>
          {rest.join(', ')}
        </details>
      )}
    </div>
  );
}
