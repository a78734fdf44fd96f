import { Plus, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { sameJson } from '@/common/json';
import type { JsonRecord } from '@/common/object';
import { objectOr } from '@/components/editor/form-values';
import { Button, IconButton } from '@/components/ui/button';
import { type Choice, Input, Select } from '@/components/ui/fields';
import { blankFilter, filledIn, inDialect, LISTS, MAPS, withoutBlanks } from './filters';
import { PairsEditor } from './pairs-editor';

const DIALECTS: readonly Choice[] = [
  { value: 'exact', label: 'exact: attributes are' },
  { value: 'prefix', label: 'prefix: attributes start with' },
  { value: 'suffix', label: 'suffix: attributes end with' },
  { value: 'all', label: 'all of' },
  { value: 'any', label: 'any of' },
  { value: 'not', label: 'not' },
  { value: 'cesql', label: 'cesql: an expression' },
];

interface Props<Value> {
  readonly value: unknown;
  readonly onChange: (value: Value) => void;
}

/** Filters that are yet to be filled in are held here, and stay out of the manifest. */
export function FiltersEditor({ value, onChange }: Props<unknown[]>): ReactNode {
  const given: readonly unknown[] = Array.isArray(value) ? value : [];
  const [own, setOwn] = useState(given);
  // They give way only when the manifest changes, as it may follow a keystroke late.
  const [seen, setSeen] = useState(given);
  if (!sameJson(seen, given)) {
    setSeen(given);
    if (!sameJson(withoutBlanks(own), given)) setOwn(given);
  }
  const change = (next: unknown[]): void => {
    setOwn(next);
    if (!sameJson(withoutBlanks(next), withoutBlanks(own))) onChange(withoutBlanks(next));
  };
  return <FilterList value={own} onChange={change} />;
}

function FilterList({ value, onChange }: Props<unknown[]>): ReactNode {
  const entries: readonly unknown[] = Array.isArray(value) ? value : [];
  return (
    <div className="flex flex-col gap-1.5">
      {entries.map((entry, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: entries have no identity but their place
        <div key={index} className="flex items-start gap-1 rounded-md border p-2">
          <Entry value={entry} onChange={(next) => onChange(entries.with(index, next))} />
          <IconButton
            label={`Remove filter ${index + 1}`}
            icon={X}
            onClick={() => onChange(entries.toSpliced(index, 1))}
          />
        </div>
      ))}
      <Button
        small
        variant="quiet"
        icon={Plus}
        className="self-start"
        onClick={() => onChange([...entries, blankFilter()])}
      >
        Add filter
      </Button>
    </div>
  );
}

function Entry({ value, onChange }: Props<JsonRecord>): ReactNode {
  // A dialect that cannot take over what was typed replaces it only once it has something of its own.
  const [switched, setSwitched] = useState<{ from: JsonRecord; to: JsonRecord }>();
  const written = objectOr(value);
  const isWaiting = switched !== undefined && sameJson(written, switched.from);
  const entry = isWaiting ? switched.to : written;
  const dialect = DIALECTS.find((choice) => choice.value in entry)?.value ?? 'exact';

  function set(content: unknown): void {
    const next = { ...entry, [dialect]: content };
    const isHeld = switched && dialect in switched.to && !filledIn(next);
    if (isHeld) setSwitched({ ...switched, to: next });
    onChange(isHeld ? switched.from : next);
  }

  function pick(next: string): void {
    const carried = inDialect(written, next);
    const isHeld = !carried && filledIn(written);
    setSwitched(isHeld ? { from: written, to: blankFilter(next) } : undefined);
    if (!isHeld) onChange(carried ?? blankFilter(next));
  }

  return (
    <div className="flex min-w-0 grow flex-col gap-1.5">
      <Select aria-label="Dialect" className="self-start" value={dialect} onChange={pick} choices={DIALECTS} />
      {isWaiting && <p className="text-muted text-xs">The earlier filter holds until you fill this in.</p>}
      {MAPS.includes(dialect) && (
        <PairsEditor
          noun="attribute"
          suggestions={['type', 'source', 'subject']}
          value={entry[dialect]}
          onChange={set}
        />
      )}
      {LISTS.includes(dialect) && <FilterList value={entry[dialect]} onChange={set} />}
      {dialect === 'not' && (
        <div className="flex border-l-2 pl-2">
          <Entry value={entry.not} onChange={set} />
        </div>
      )}
      {dialect === 'cesql' && (
        <Input
          mono
          aria-label="Expression"
          placeholder="type LIKE 'com.example.%' AND total > 100"
          value={String(entry.cesql ?? '')}
          onChange={(text) => set(text)}
        />
      )}
    </div>
  );
}
