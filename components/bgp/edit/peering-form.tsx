import { Plus, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Ref } from '@/client/refs';
import { listed } from '@/common/text';
import { UnsentNotice } from '@/components/forms/unsent-notice';
import { IconButton } from '@/components/ui/button';
import { Checkbox, Input, Labelled, Select } from '@/components/ui/fields';
import { Notice } from '@/components/ui/states';
import { peerName } from '../parts';
import { BGP_PEER } from './configuration';
import { editedAt, FIRST, isAt, type Place } from './edits';
import { PasswordFields } from './password-fields';
import { usePeeringForm } from './use-peering-form';

interface Props {
  readonly configuration: Ref;
  readonly text: string;
  readonly onChange: (text: string) => void;
  readonly isNew: boolean;
}

const OF_CONFIGURATION = ['name', 'namespace', 'nodes'] as const;

type TextField = (typeof OF_CONFIGURATION)[number] | 'localAs' | 'vrf' | 'peer' | 'peerAs' | 'advertise' | 'accept';

const keyOf = ({ router, neighbor }: Place): string => `${router}/${neighbor}`;

/** The common case. Whatever it does not show of the manifest is kept. */
export function PeeringForm({ configuration, text, onChange, isNew }: Props): ReactNode {
  const { form, readError, edits, pending, change, error, retry } = usePeeringForm(text, onChange);
  const [chosen, setChosen] = useState(FIRST);
  if (!form) return readError && <Notice>{`The form cannot be shown. ${readError}`}</Notice>;

  const { peers, refusals } = form;
  const isBgpPeer = configuration.kind === BGP_PEER.kind;
  const refusedBfd = refusals.find(({ field }) => field === 'bfd');
  const isBeingAdded = pending.some((edit) => isAt(edit, chosen));
  const peer = peers.find((one) => isAt(one, chosen)) ?? (isBeingAdded ? undefined : peers[0]);
  const place = { router: (peer ?? chosen).router, neighbor: (peer ?? chosen).neighbor };
  const edited = editedAt(edits, place);
  const siblings = peers.filter((one) => one.router === place.router && !isAt(one, place));
  const takingAll = siblings.filter(({ advertisesAll }) => advertisesAll).map(peerName);

  function input(field: TextField, label: string, placeholder: string, hint?: string): ReactNode {
    const at = OF_CONFIGURATION.some((name) => name === field) ? FIRST : place;
    const refusal = refusals.find((one) => one.field === field && isAt(one, at));
    const typed = editedAt(refusal ? edits : pending, at)[field];
    return (
      <Labelled
        label={label}
        hint={refusal ? <span className="text-error">{`Not written. ${refusal.message}`}</span> : hint}
      >
        <Input
          mono
          placeholder={placeholder}
          aria-invalid={Boolean(refusal)}
          value={typed ?? { ...form, ...peer }[field] ?? ''}
          onChange={(value) => change({ ...at, [field]: value })}
        />
      </Labelled>
    );
  }

  function addPeer(): void {
    const added = { router: place.router, neighbor: siblings.length + 1 };
    change({ ...added, peer: '' });
    setChosen(added);
  }

  return (
    // Until a removal is answered, the places of the peers are not known.
    <fieldset disabled={pending.some(({ removePeer }) => removePeer)} className="flex min-w-0 flex-col gap-3">
      {isNew && (
        <div className="grid grid-cols-2 gap-3">
          {input('name', 'Name', '')}
          {input('namespace', 'Namespace', '')}
        </div>
      )}
      {input(
        'nodes',
        'Nodes with labels',
        'role=edge, rack in (a,b)',
        `As for kubectl -l${isBgpPeer ? ', with ";" between alternatives' : ''}. Empty selects every node.`,
      )}
      <div className="grid grid-cols-2 gap-3">
        {input('localAs', "The nodes' AS", '64512')}
        {input('vrf', 'VRF', 'none')}
      </div>
      <div className="flex items-center gap-1 border-t pt-3">
        <h3 className="grow font-medium">Peer</h3>
        {peers.length > 1 && (
          <>
            <Select
              aria-label="Peer to edit"
              value={keyOf(place)}
              onChange={(key) => setChosen(peers.find((one) => keyOf(one) === key) ?? FIRST)}
              choices={peers.map((one) => ({
                value: keyOf(one),
                label: peerName({ ...one, peer: one.peer || 'New peer' }),
              }))}
            />
            <IconButton label="Remove this peer" icon={Trash2} onClick={() => change({ ...place, removePeer: true })} />
          </>
        )}
        {!isBgpPeer && <IconButton label="Add a peer" icon={Plus} disabled={!peer} onClick={addPeer} />}
      </div>
      <div className="grid grid-cols-2 gap-3">
        {input('peer', 'Address or interface', '192.0.2.1')}
        {input('peerAs', "The peer's AS", '64601 or external')}
      </div>
      {isBgpPeer ? (
        <p className="text-muted text-xs">
          MetalLB sends it the addresses that the BGPAdvertisements select, and accepts no routes from it.
        </p>
      ) : (
        <>
          {input(
            'advertise',
            'Advertise',
            '198.51.100.0/24, 198.51.100.7/32',
            takingAll.length > 0 ? `By mode: all, a new prefix also goes to ${listed(takingAll)}.` : undefined,
          )}
          {input(
            'accept',
            'Accept',
            '0.0.0.0/0, 172.16.0.0/16 le 24',
            'Without le or ge, only that very prefix. Or: all.',
          )}
        </>
      )}
      <PasswordFields
        key={keyOf(place)}
        configuration={configuration}
        secretName={edited.passwordSecret ?? peer?.passwordSecret ?? ''}
        isInline={peer?.hasInlinePassword ?? false}
        onChange={(edit) => change({ ...place, ...edit })}
      />
      <Checkbox checked={edited.bfd ?? peer?.bfd ?? false} onChange={(bfd) => change({ ...place, bfd })}>
        Use BFD
      </Checkbox>
      {refusedBfd && <p className="text-error text-xs">{`Not written. ${refusedBfd.message}`}</p>}
      <UnsentNotice error={error} retry={retry} />
    </fieldset>
  );
}
