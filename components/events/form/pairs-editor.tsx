import { Plus, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { sameJson } from '@/common/json';
import { objectOr } from '@/components/editor/form-values';
import { Button, IconButton } from '@/components/ui/button';
import { Input } from '@/components/ui/fields';

type Pair = readonly [name: string, value: string];

interface Props {
  /** What a row is called, in labels. */
  readonly noun: string;
  readonly value: unknown;
  readonly onChange: (value: Record<string, string>) => void;
  readonly suggestions?: readonly string[];
}

/** A map of strings, as rows. */
export function PairsEditor({ noun, value, onChange, suggestions }: Props): ReactNode {
  const given = Object.entries(objectOr(value)).map(([name, text]): Pair => [name, String(text ?? '')]);
  // A row with no name yet, or with another's, has no place in the map, so the rows are kept here too.
  const [own, setOwn] = useState<readonly Pair[]>(given);
  // They give way only when the map changes, as it may follow a keystroke late, and the row would lose the focus.
  const [seen, setSeen] = useState(given);
  if (!sameJson(seen, given)) {
    setSeen(given);
    if (!sameJson(Object.entries(mapOf(own)).sort(), given.toSorted())) setOwn(given);
  }
  const rows: readonly Pair[] = own.length > 0 ? own : [['', '']];
  const change = (next: readonly Pair[]): void => {
    setOwn(next);
    onChange(mapOf(next));
  };
  return (
    <div className="flex flex-col gap-1.5">
      {rows.map(([name, text], index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a row must keep the focus while its name is typed
        <div key={index} className="flex items-center gap-1.5">
          <Input
            mono
            aria-label={`Name of ${noun} ${index + 1}`}
            placeholder="name"
            className="w-1/3"
            suggestions={suggestions}
            value={name}
            onChange={(next) => change(rows.with(index, [next.trim(), text]))}
          />
          <Input
            mono
            aria-label={`Value of ${noun} ${index + 1}`}
            placeholder="value"
            className="grow basis-0"
            value={text}
            onChange={(next) => change(rows.with(index, [name, next]))}
          />
          <IconButton label={`Remove ${noun} ${index + 1}`} icon={X} onClick={() => change(rows.toSpliced(index, 1))} />
        </div>
      ))}
      <Button small variant="quiet" icon={Plus} className="self-start" onClick={() => setOwn([...rows, ['', '']])}>
        {`Add ${noun}`}
      </Button>
    </div>
  );
}

function mapOf(pairs: readonly Pair[]): Record<string, string> {
  return Object.fromEntries(pairs.filter(([name]) => name));
}
