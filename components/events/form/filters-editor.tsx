import { Plus, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { JsonRecord } from '@/common/object';
import { objectOr } from '@/components/editor/form-values';
import { Button, IconButton } from '@/components/ui/button';
import { type Choice, Input, Select } from '@/components/ui/fields';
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

const MAPS = ['exact', 'prefix', 'suffix'];
const LISTS = ['all', 'any'];

interface Props<Value> {
  readonly value: unknown;
  readonly onChange: (value: Value) => void;
}

export function FiltersEditor({ value, onChange }: Props<unknown[]>): ReactNode {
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
      <Button small variant="quiet" icon={Plus} className="self-start" onClick={() => onChange([...entries, {}])}>
        Add filter
      </Button>
    </div>
  );
}

function Entry({ value, onChange }: Props<JsonRecord>): ReactNode {
  // Until something is typed, the choice is not in the YAML.
  const [picked, setPicked] = useState('exact');
  const entry = objectOr(value);
  const dialect = DIALECTS.find((choice) => choice.value in entry)?.value ?? picked;
  const set = (content: unknown): void => {
    setPicked(dialect);
    onChange({ ...entry, [dialect]: content });
  };

  function pick(next: string): void {
    setPicked(next);
    // What was typed carries over where it can.
    const isRelated = [MAPS, LISTS].some((family) => family.includes(dialect) && family.includes(next));
    if (isRelated) onChange({ [next]: entry[dialect] });
    else if (next === 'not') onChange({ not: entry });
    else onChange(LISTS.includes(next) ? { [next]: [entry] } : {});
  }

  return (
    <div className="flex min-w-0 grow flex-col gap-1.5">
      <Select aria-label="Dialect" className="self-start" value={dialect} onChange={pick} choices={DIALECTS} />
      {MAPS.includes(dialect) && (
        <PairsEditor
          noun="attribute"
          suggestions={['type', 'source', 'subject']}
          value={entry[dialect]}
          onChange={set}
        />
      )}
      {LISTS.includes(dialect) && <FiltersEditor value={entry[dialect]} onChange={set} />}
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
          onChange={(text) => set(text || undefined)}
        />
      )}
    </div>
  );
}
