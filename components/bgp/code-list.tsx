import { type ReactNode, useState } from 'react';
import { Code } from '@/components/ui/text';

const SHOWN_AT_FIRST = 12;

/** Prefixes or filters, of which there can be thousands. */
export function CodeList({ items, empty }: { items: readonly string[]; empty: string }): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  if (items.length === 0) return <span className="text-muted">{empty}</span>;
  const shown = showsAll ? items : items.slice(0, SHOWN_AT_FIRST);
  return (
    <span className="inline-flex flex-wrap items-baseline gap-1">
      {[...new Set(shown)].map((item) => (
        <Code key={item}>{item}</Code>
      ))}
      {shown.length < items.length && (
        <button type="button" className="text-accent hover:underline" onClick={() => setShowsAll(true)}>
          Show all {items.length.toLocaleString('en')}
        </button>
      )}
    </span>
  );
}
