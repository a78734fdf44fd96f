import { Plus, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button, IconButton } from '@/components/ui/button';
import { Input, Select } from '@/components/ui/fields';
import { type Editing, useChoices } from './choices';
import type { NewLocation, RuleHeaders } from './design';
import { type HeaderChange, readHeaderChanges, writeHeaderChanges } from './header-changes';

const PATH_MODES = [
  { value: '', label: 'same path' },
  { value: 'prefix', label: 'new prefix' },
  { value: 'path', label: 'new path' },
] as const;

/** The host and path of a rewrite or a redirect. */
export function LocationEditor({ value, onChange }: Editing<NewLocation>): ReactNode {
  const mode = (['prefix', 'path'] as const).find((each) => value[each] !== undefined) ?? '';
  const setPath = (nextMode: string, text: string): void =>
    onChange({ ...value, prefix: undefined, path: undefined, ...(nextMode && { [nextMode]: text }) });
  return (
    <>
      <Input
        mono
        aria-label="New host"
        placeholder="same host"
        className="w-16 grow"
        value={value.host ?? ''}
        onChange={(host) => onChange({ ...value, host: host || undefined })}
      />
      <Select
        aria-label="What happens to the path"
        className="w-28 shrink-0"
        value={mode}
        choices={PATH_MODES}
        onChange={(next) => setPath(next, (mode && value[mode]) || '/')}
      />
      {mode && (
        <Input
          mono
          aria-label="New path"
          className="w-16 grow"
          value={value[mode] ?? ''}
          onChange={(text) => setPath(mode, text)}
        />
      )}
    </>
  );
}

export function RedirectEditor({ value, onChange }: Editing<NewLocation>): ReactNode {
  return (
    <>
      <div className="flex gap-1">
        <Select
          aria-label="Status"
          value={`${value.status ?? 302}`}
          choices={['301', '302', '303', '307', '308']}
          onChange={(status) => onChange({ ...value, status: Number(status) })}
        />
        <Select
          aria-label="Scheme"
          value={value.scheme ?? ''}
          choices={[{ value: '', label: 'same scheme' }, 'http', 'https']}
          onChange={(scheme) => onChange({ ...value, scheme: scheme || undefined })}
        />
        <Input
          type="number"
          aria-label="New port"
          placeholder="same port"
          className="w-26"
          value={`${value.port ?? ''}`}
          onChange={(port) => onChange({ ...value, port: port ? Number(port) : undefined })}
        />
      </div>
      <div className="flex gap-1">
        <LocationEditor value={value} onChange={onChange} />
      </div>
    </>
  );
}

const BLANK_CHANGE: HeaderChange = { side: 'request', operation: 'set', name: '', value: '' };

export function HeadersEditor({ value, onChange }: Editing<RuleHeaders, RuleHeaders | undefined>): ReactNode {
  const { supports } = useChoices();
  // The format has no place for a row without a name, or for the order of rows, so they are held here while they fit it.
  const [typedRows, setTypedRows] = useState<HeaderChange[]>([BLANK_CHANGE]);
  const storedRows = readHeaderChanges(value);
  const stillFit = JSON.stringify(writeHeaderChanges(typedRows)) === JSON.stringify(writeHeaderChanges(storedRows));
  const rows = stillFit ? typedRows : storedRows;
  const setRows = (next: HeaderChange[]): void => {
    setTypedRows(next);
    onChange(next.length > 0 ? writeHeaderChanges(next) : undefined);
  };
  const shownRows = rows.length > 0 ? rows : [BLANK_CHANGE];

  return shownRows.map((row, index) => {
    const change = (changes: Partial<HeaderChange>): void => setRows(shownRows.with(index, { ...row, ...changes }));
    const operations = (['set', 'add', 'remove'] as const).map((each) => ({
      value: each,
      label: each,
      disabled: !supports(`headers.${each}`),
    }));
    return (
      // biome-ignore lint/suspicious/noArrayIndexKey: a row has no identity but its place
      <fieldset key={index} aria-label={`Header change ${index + 1}`} className="flex min-w-0 items-center gap-1">
        <Select
          aria-label="Of the request or the response"
          className="w-24 shrink-0"
          value={row.side}
          choices={['request', { value: 'response', label: 'response', disabled: !supports('headers.response') }]}
          onChange={(side) => change({ side })}
        />
        <Select
          aria-label="Change"
          className="w-21 shrink-0"
          value={row.operation}
          choices={operations}
          onChange={(operation) => change({ operation })}
        />
        <Input
          mono
          aria-label="Header name"
          placeholder="name"
          className="w-12 grow"
          value={row.name}
          onChange={(name) => change({ name })}
        />
        {row.operation !== 'remove' && (
          <Input
            mono
            aria-label="Header value"
            placeholder="value"
            className="w-12 grow"
            value={row.value}
            onChange={(text) => change({ value: text })}
          />
        )}
        <Button
          small
          variant="quiet"
          icon={Plus}
          aria-label="Add a header change"
          onClick={() => setRows(shownRows.toSpliced(index + 1, 0, BLANK_CHANGE))}
        />
        <IconButton label="Remove this header change" icon={X} onClick={() => setRows(shownRows.toSpliced(index, 1))} />
      </fieldset>
    );
  });
}
