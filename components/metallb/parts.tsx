import type { ReactNode } from 'react';
import type { BgpAnswer, MetalLbAddressSource } from '@/client/generated/graphql';
import { hrefWith, type Ref, refName } from '@/client/refs';
import { capitalised } from '@/common/text';
import { Badge, Status } from '@/components/ui/badge';

export const METALLB_PAGE = { title: 'MetalLB', href: '/bgp/metallb/' };

export function announcementHref(service: Pick<Ref, 'namespace' | 'name'>): string {
  return hrefWith(METALLB_PAGE.href, { service: refName(service) });
}

const ANSWERS = {
  YES: { word: 'Yes', tone: 'ok' },
  NO: { word: 'No', tone: 'error' },
  UNKNOWN: { word: 'Unknown', tone: 'neutral' },
} as const;

export function Announced({ answer }: { answer: BgpAnswer }): ReactNode {
  return <Status tone={ANSWERS[answer].tone}>{ANSWERS[answer].word}</Status>;
}

export function Address({ address, source }: { address: string; source: MetalLbAddressSource }): ReactNode {
  if (source === 'POOL' || source === 'NONE') return <span className="text-muted">{capitalised(address)}</span>;
  return (
    <span className="inline-flex items-center gap-2">
      <span className="font-mono text-xs">{address}</span>
      {source === 'REQUESTED' && <Badge title="The Service asks for it, and would get it.">Requested</Badge>}
    </span>
  );
}
