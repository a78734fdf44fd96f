import { Plus, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { IconButton } from '@/components/ui/button';
import { Checkbox, Input, Labelled, Select } from '@/components/ui/fields';
import { peerName } from '../parts';
import {
  type FieldName,
  hasMatchExpressions,
  type Place,
  placesIn,
  readField,
  withNewPeer,
  withoutPeer,
  writeField,
} from './peering';

interface Props {
  readonly manifest: unknown;
  readonly onChange: (manifest: unknown) => void;
  readonly isNew: boolean;
}

const FIRST: Place = { router: 0, neighbor: 0 };
const keyOf = ({ router, neighbor }: Place): string => `${router}/${neighbor}`;

/** The common case. Whatever it does not show of the manifest is kept. */
export function PeeringForm({ manifest, onChange, isNew }: Props): ReactNode {
  const places = placesIn(manifest);
  const [chosen, setChosen] = useState(keyOf(FIRST));
  const place = places.find((one) => keyOf(one) === chosen) ?? places[0] ?? FIRST;
  const write = (name: FieldName, value: string): void => onChange(writeField(manifest, place, name, value));

  function input(name: FieldName, label: string, placeholder: string, hint?: string): ReactNode {
    return (
      <Labelled label={label} hint={hint}>
        <Input
          mono
          placeholder={placeholder}
          value={readField(manifest, place, name)}
          onChange={(value) => write(name, value)}
        />
      </Labelled>
    );
  }

  function describe(one: Place): string {
    return peerName({ peer: readField(manifest, one, 'peer') || 'New peer', vrf: readField(manifest, one, 'vrf') });
  }

  function addPeer(): void {
    const added = withNewPeer(manifest, place.router);
    onChange(added.manifest);
    setChosen(keyOf(added.place));
  }

  const expressions = hasMatchExpressions(manifest)
    ? 'The matchExpressions in the YAML apply too.'
    : 'Empty selects every node.';
  return (
    <div className="flex flex-col gap-3">
      {isNew && (
        <div className="grid grid-cols-2 gap-3">
          {input('name', 'Name', '')}
          {input('namespace', 'Namespace', '')}
        </div>
      )}
      {input('nodes', 'Nodes with labels', 'rack=a, role=edge', expressions)}
      <div className="grid grid-cols-2 gap-3">
        {input('localAs', "The nodes' AS", '64512')}
        {input('vrf', 'VRF', 'none')}
      </div>
      <div className="flex items-center gap-1 border-t pt-3">
        <h3 className="grow font-medium">Peer</h3>
        {places.length > 1 && (
          <>
            <Select
              aria-label="Peer to edit"
              value={keyOf(place)}
              onChange={setChosen}
              choices={places.map((one) => ({ value: keyOf(one), label: describe(one) }))}
            />
            <IconButton label="Remove this peer" icon={Trash2} onClick={() => onChange(withoutPeer(manifest, place))} />
          </>
        )}
        <IconButton label="Add a peer" icon={Plus} onClick={addPeer} />
      </div>
      <div className="grid grid-cols-2 gap-3">
        {input('peer', 'Address or interface', '192.0.2.1')}
        {input('peerAs', "The peer's AS", '64601 or external')}
      </div>
      {input('advertised', 'Advertise', '198.51.100.0/24, 198.51.100.7/32')}
      {input(
        'accepted',
        'Accept',
        '0.0.0.0/0, 172.16.0.0/16 le 24',
        'Without le or ge, only that very prefix. Or: all.',
      )}
      <div className="grid grid-cols-2 items-end gap-3">
        {input('passwordSecret', 'Password from Secret', 'none')}
        <div className="flex h-8 items-center">
          <Checkbox
            checked={Boolean(readField(manifest, place, 'bfd'))}
            onChange={(isOn) => write('bfd', isOn ? 'on' : '')}
          >
            Use BFD
          </Checkbox>
        </div>
      </div>
    </div>
  );
}
