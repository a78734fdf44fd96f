import clsx from 'clsx';
import { Plus, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button, IconButton } from '@/components/ui/button';
import { Input, Select } from '@/components/ui/fields';
import { type Editing, useChoices } from './choices';
import type { Destination } from './design';
import {
  arePercentages,
  type DestinationKind,
  destinationChoices,
  destinationKey,
  kindOf,
  shareField,
  withAnother,
  without,
  withShare,
} from './destinations';

export function DestinationsEditor({ value, onChange }: Editing<Destination[]>): ReactNode {
  const { supports } = useChoices();
  const destinations = value.length > 0 ? value : [{}];
  const field = shareField(destinations);
  const isPercent = arePercentages(destinations);
  const isSplit = destinations.length > 1;
  return destinations.map((destination, index) => (
    // biome-ignore lint/suspicious/noArrayIndexKey: a destination has no identity but its place
    <fieldset key={index} aria-label={`Destination ${index + 1}`} className="flex min-w-0 items-center gap-1">
      <DestinationPicker value={destination} onChange={(next) => onChange(destinations.with(index, next))} />
      {isSplit && (
        <>
          <Input
            type="number"
            min={0}
            aria-label={isPercent ? 'Percent' : 'Weight'}
            className={clsx('w-16 shrink-0 tabular-nums', !destination[field] && 'text-muted')}
            value={`${destination[field] ?? 0}`}
            onChange={(share) => onChange(withShare(destinations, index, Number(share)))}
          />
          <span className="text-muted">{isPercent ? '%' : 'weight'}</span>
        </>
      )}
      {supports('split') && (
        <Button
          small
          variant="quiet"
          icon={Plus}
          className={clsx(index < destinations.length - 1 && 'invisible')}
          onClick={() => onChange(withAnother(destinations))}
        >
          Split
        </Button>
      )}
      {isSplit && (
        <IconButton label="Remove this destination" icon={X} onClick={() => onChange(without(destinations, index))} />
      )}
    </fieldset>
  ));
}

const BY_NAME = 'by name';

const KIND_WORDS: Readonly<Record<DestinationKind, string>> = {
  service: 'Service',
  knativeService: 'Knative Service',
  revision: 'Revision',
  host: 'External host',
};

function DestinationPicker({ value, onChange }: Editing<Destination>): ReactNode {
  const { destinations } = useChoices();
  const [isTyping, setTyping] = useState(false);
  const choices = destinationChoices(destinations);
  const key = destinationKey(value);
  const kind = kindOf(value);
  const isListed = !isTyping && (!kind || choices.some(({ destination }) => destinationKey(destination) === key));
  const service = isListed ? destinations.services.find(({ name }) => name === value.service) : undefined;

  function pick(picked: string): void {
    const chosen = choices.find(({ destination }) => destinationKey(destination) === picked)?.destination;
    setTyping(!chosen);
    onChange({ ...(chosen ?? { service: '' }), percent: value.percent, weight: value.weight });
  }

  return (
    <>
      <Select
        aria-label="Destination"
        className={isListed ? 'w-24 grow' : 'w-28 shrink-0'}
        value={isListed ? key : BY_NAME}
        onChange={pick}
      >
        <option value="" disabled>
          Choose a destination…
        </option>
        {[...new Set(choices.map(({ group }) => group))].map((group) => (
          <optgroup key={group} label={group}>
            {choices
              .filter((choice) => choice.group === group)
              .map(({ label, destination }) => (
                <option key={destinationKey(destination)} value={destinationKey(destination)}>
                  {label}
                </option>
              ))}
          </optgroup>
        ))}
        <option value={BY_NAME}>{isListed || !kind ? 'Another Service, by name…' : `${KIND_WORDS[kind]} named`}</option>
      </Select>
      {!isListed && kind && <TypedName value={value} onChange={onChange} kind={kind} onFocus={() => setTyping(true)} />}
      {isListed && kind && kind !== 'service' && (
        <span className="shrink-0 px-1 text-muted text-xs">{KIND_WORDS[kind]}</span>
      )}
      {(kind === 'service' || kind === 'host') && (
        <Input
          mono
          aria-label="Port"
          placeholder="port"
          className="w-17 shrink-0"
          value={`${value.port ?? ''}`}
          suggestions={service && service.ports.length > 1 ? service.ports.map(({ number }) => `${number}`) : undefined}
          onChange={(port) => onChange({ ...value, port: /^\d+$/.test(port) ? Number(port) : port || undefined })}
        />
      )}
      <SubsetPicker value={value} onChange={onChange} subsets={service?.subsets ?? []} />
    </>
  );
}

/** `name`, or `namespace/name` for one elsewhere. */
function TypedName({
  value,
  onChange,
  kind,
  onFocus,
}: Editing<Destination> & { kind: DestinationKind; onFocus: () => void }): ReactNode {
  const rename = (typed: string): void => {
    const slash = typed.indexOf('/');
    onChange({ ...value, [kind]: typed.slice(slash + 1), namespace: slash > 0 ? typed.slice(0, slash) : undefined });
  };
  const text = [value.namespace, value[kind]].filter(Boolean).join('/');
  return (
    <Input
      mono
      aria-label={`${KIND_WORDS[kind]} name`}
      placeholder="[namespace/]name"
      className="w-16 grow"
      value={text}
      onFocus={onFocus}
      onChange={rename}
    />
  );
}

function SubsetPicker({ value, onChange, subsets }: Editing<Destination> & { subsets: readonly string[] }): ReactNode {
  const { supports } = useChoices();
  if (!value.subset && (subsets.length === 0 || !supports('subset'))) return null;
  const choices = [
    { value: '', label: 'all subsets' },
    ...new Set([...subsets, ...(value.subset ? [value.subset] : [])]),
  ];
  return (
    <Select
      aria-label="Subset"
      className="w-26 shrink-0"
      value={value.subset ?? ''}
      choices={choices}
      onChange={(subset) => onChange({ ...value, subset: subset || undefined })}
    />
  );
}
