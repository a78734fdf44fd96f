import clsx from 'clsx';
import type { ReactNode } from 'react';

interface Props {
  /** `<li>` elements. */
  readonly items: readonly ReactNode[];
  /** How many are shown at first. */
  readonly limit: number;
  /** For the list, and for the list of the rest. */
  readonly className?: string;
  readonly moreClassName?: string;
}

/** A list whose tail is folded away, where the browser's search still finds it. */
export function FoldedList({ items, limit, className, moreClassName }: Props): ReactNode {
  // "1 more" would take as much room as the item itself.
  const rest = items.length > limit + 1 ? items.slice(limit) : [];
  return (
    <div>
      <ul className={className}>{items.slice(0, items.length - rest.length)}</ul>
      {rest.length > 0 && (
        <details>
          <summary className={clsx('text-muted', moreClassName ?? 'w-fit py-1')}>
            {`${rest.length.toLocaleString('en')} more`}
          </summary>
          <ul className={className}>{rest}</ul>
        </details>
      )}
    </div>
  );
}
