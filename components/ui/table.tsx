import clsx from 'clsx';
import { ChevronLeft, ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { IconButton } from './button';
import { useVisibleRows } from './use-visible-rows';

export interface Column<Row> {
  readonly title: string;
  readonly cell: (row: Row, index: number) => ReactNode;
  /** For the heading and the cells: a width, an alignment. */
  readonly className?: string;
  /** The title is for screen readers only. */
  readonly untitled?: boolean;
}

interface TableProps<Row> {
  readonly label: string;
  readonly columns: readonly Column<Row>[];
  readonly rows: readonly Row[];
  readonly keyOf: (row: Row, index: number) => string | number;
  readonly isSelected?: (row: Row) => boolean;
  readonly empty?: ReactNode;
}

export function Table<Row>({ label, columns, rows, keyOf, isSelected, empty }: TableProps<Row>): ReactNode {
  const { indexes, above, below, listRef, rowRef } = useVisibleRows(rows.length);
  if (rows.length === 0 && empty) return empty;
  return (
    <div className="relative overflow-x-auto">
      <table aria-label={label} aria-rowcount={rows.length + 1} className="w-full text-left">
        <thead>
          <tr className="border-b text-muted text-xs">
            {columns.map(({ title, className, untitled }) => (
              <th
                key={title}
                scope="col"
                className={clsx('whitespace-nowrap px-2 py-2 font-medium first:pl-4 last:pr-4', className)}
              >
                <span className={clsx(untitled && 'sr-only')}>{title}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody ref={listRef} className="divide-y">
          {above > 0 && <tr style={{ height: above }} />}
          {indexes.map((index) => {
            const row = rows[index] as Row;
            return (
              <tr
                key={keyOf(row, index)}
                ref={rowRef}
                data-index={index}
                aria-rowindex={index + 2}
                className={isSelected?.(row) ? 'bg-accent-soft' : 'hover:bg-canvas'}
              >
                {columns.map(({ title, cell, className }) => (
                  <td key={title} className={clsx('px-2 py-2 align-baseline first:pl-4 last:pr-4', className)}>
                    {cell(row, index)}
                  </td>
                ))}
              </tr>
            );
          })}
          {below > 0 && <tr style={{ height: below }} />}
        </tbody>
      </table>
    </div>
  );
}

export interface Paging {
  /** Spread these into a query's variables. */
  readonly variables: { readonly first: number; readonly after: string | undefined };
  readonly cursors: readonly string[];
  readonly setCursors: (cursors: readonly string[]) => void;
}

/** Goes back to the first page whenever `filters` changes. */
export function usePaging(filters: unknown, first = 50): Paging {
  const filtersKey = JSON.stringify(filters);
  const [state, setState] = useState({ filtersKey, cursors: [] as readonly string[] });
  const cursors = state.filtersKey === filtersKey ? state.cursors : [];
  return {
    variables: { first, after: cursors.at(-1) },
    cursors,
    setCursors: (next) => setState({ filtersKey, cursors: next }),
  };
}

interface PagerProps {
  readonly paging: Paging;
  readonly page: { readonly totalCount: number; readonly nextCursor?: string | null };
}

/** Draws nothing while everything fits on one page. */
export function Pager({
  paging: { variables, cursors, setCursors },
  page: { totalCount, nextCursor },
}: PagerProps): ReactNode {
  if (cursors.length === 0 && !nextCursor) return null;
  const start = cursors.length * variables.first;
  const [from, to, total] = [start + 1, start + variables.first, totalCount].map((count) =>
    Math.min(count, totalCount).toLocaleString('en'),
  );
  return (
    <div className="flex items-center justify-end gap-1 border-t px-3 py-1.5 text-muted">
      <span className="mr-2 tabular-nums">{`${from}–${to} of ${total}`}</span>
      <IconButton
        label="Previous page"
        icon={ChevronLeft}
        disabled={cursors.length === 0}
        onClick={() => setCursors(cursors.slice(0, -1))}
      />
      <IconButton
        label="Next page"
        icon={ChevronRight}
        disabled={!nextCursor}
        onClick={() => nextCursor && setCursors([...cursors, nextCursor])}
      />
    </div>
  );
}
