import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import type { BgpPeerFieldsFragment, BgpState, OriginFieldsFragment } from '@/client/generated/graphql';
import { hrefWith, type Ref } from '@/client/refs';
import { keyOfRef } from '@/common/object';
import { Status } from '@/components/ui/badge';
import { ButtonLink } from '@/components/ui/button';
import { OriginLink } from '@/components/ui/object-link';
import { Name, TextLink } from '@/components/ui/text';
import type { Tone } from '@/components/ui/tone';

graphql(`
  fragment BgpPeerFields on BgpPeer {
    peer vrf isConfigured asn sessionCount establishedCount
    sessions(first: 1) { bgpStatus bfdStatus }
  }
`);

type StateTone = Exclude<Tone, 'accent'>;

export const BGP_PAGE = { title: 'BGP', href: '/bgp/' };

export function nodeHref(node: string): string {
  return hrefWith('/bgp/', { node });
}

/** The form of an FRRConfiguration or a BGPPeer. */
export function configurationHref({ kind, namespace, name }: Pick<Ref, 'kind' | 'namespace' | 'name'>): string {
  return hrefWith('/bgp/edit/', { kind: kind === 'BGPPeer' ? kind : null, namespace, name });
}

export function NewPeerButton(): ReactNode {
  return (
    <ButtonLink icon={Plus} href={configurationHref({ kind: 'BGPPeer', name: '' })}>
      New peer
    </ButtonLink>
  );
}

export const STATES: Readonly<Record<BgpState, { word: string; tone: StateTone }>> = {
  VALID: { word: 'Valid', tone: 'ok' },
  FAILS: { word: 'Refused', tone: 'error' },
  UNKNOWN: { word: 'Unknown', tone: 'neutral' },
};

export function StateStatus({ state }: { state: BgpState }): ReactNode {
  return <Status tone={STATES[state].tone}>{STATES[state].word}</Status>;
}

export interface SomeNodes {
  /** The first few. */
  readonly nodeNames: readonly string[];
  readonly nodeCount: number;
}

export function NodeLinks({ nodeNames, nodeCount }: SomeNodes): ReactNode {
  const more = nodeCount - nodeNames.length;
  return (
    <span className="inline-flex flex-wrap gap-x-2">
      {nodeNames.map((name) => (
        <TextLink key={name} href={nodeHref(name)}>
          <Name>{name}</Name>
        </TextLink>
      ))}
      {more > 0 && <span className="text-muted">and {more.toLocaleString('en')} more</span>}
    </span>
  );
}

export function groupTitle({ nodeNames: [first = ''], nodeCount }: SomeNodes): string {
  return nodeCount === 1 ? first : `${first} +${(nodeCount - 1).toLocaleString('en')}`;
}

const CONFIGURATIONS_SHOWN = 6;

export function ConfigurationLinks({ refs }: { refs: readonly Ref[] }): ReactNode {
  if (refs.length === 0) return <span className="text-muted">None</span>;
  return (
    <span className="inline-flex flex-wrap gap-x-2">
      {refs.slice(0, CONFIGURATIONS_SHOWN).map((ref) => (
        <TextLink key={keyOfRef(ref)} href={configurationHref(ref)}>
          <Name>{ref.name}</Name>
        </TextLink>
      ))}
      {refs.length > CONFIGURATIONS_SHOWN && (
        <span className="text-muted" title={refs.map(({ name }) => name).join(', ')}>
          and {refs.length - CONFIGURATIONS_SHOWN} more
        </span>
      )}
    </span>
  );
}

export function peerName({ peer, vrf }: { peer: string; vrf: string }): string {
  return vrf ? `${peer} (${vrf})` : peer;
}

/** The state of one peer's sessions with so many nodes. */
export function sessionSummary(peer: BgpPeerFieldsFragment, nodeCount: number): { word: string; tone: StateTone } {
  const { sessionCount, establishedCount, sessions } = peer;
  if (sessionCount === 0) return { word: 'Not reported', tone: 'neutral' };
  const tone = establishedCount === 0 ? 'error' : 'warning';
  if (nodeCount === 1) return { word: sessions[0]?.bgpStatus ?? 'Unknown', tone: establishedCount ? 'ok' : tone };
  if (establishedCount >= nodeCount) return { word: 'Established', tone: 'ok' };
  return { word: `${establishedCount} of ${nodeCount} up`, tone };
}

export function Origins({ origins }: { origins: readonly OriginFieldsFragment[] }): ReactNode {
  const distinct = new Map(origins.map((origin) => [`${keyOfRef(origin.object)} ${origin.path}`, origin]));
  return (
    <ul className="flex flex-col gap-2">
      {[...distinct].map(([key, origin]) => (
        <li key={key}>
          <OriginLink origin={origin} />
        </li>
      ))}
    </ul>
  );
}
