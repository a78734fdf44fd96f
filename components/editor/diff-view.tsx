import clsx from 'clsx';
import { type ReactNode, useMemo } from 'react';
import { type DiffSide, diffHunks } from './diff-rows';

interface Props {
  readonly label: string;
  readonly before: string;
  readonly after: string;
  readonly titles?: readonly [string, string];
  /** Unchanged lines around each change. */
  readonly context?: number;
}

/** A side-by-side diff. Plain markup and not Monaco, since a review may show dozens. */
export function DiffView({ label, before, after, titles = ['Now', 'After'], context = 4 }: Props): ReactNode {
  const hunks = useMemo(() => diffHunks(before, after, context), [before, after, context]);
  if (hunks.length === 0) return <p className="px-4 py-3 text-muted">No visible difference.</p>;
  return (
    <table aria-label={label} className="w-full table-fixed font-mono text-xs leading-5">
      <thead className="border-b text-left font-sans text-muted">
        <tr className="divide-x">
          {titles.map((title, side) => (
            <th key={side ? 'right' : 'left'} scope="col" className="px-4 py-1 font-medium">
              {title}
            </th>
          ))}
        </tr>
      </thead>
      {hunks.map((rows) => (
        <tbody
          key={`${rows[0]?.left?.number} ${rows[0]?.right?.number}`}
          className="not-last:border-sunken not-last:border-b-8"
        >
          {rows.map(({ left, right, isChange }) => (
            <tr key={`${left?.number} ${right?.number}`} className="divide-x">
              <Side side={left} sign={isChange ? '−' : ''} />
              <Side side={right} sign={isChange ? '+' : ''} />
            </tr>
          ))}
        </tbody>
      ))}
    </table>
  );
}

function Side({ side, sign }: { side: DiffSide | undefined; sign: '+' | '−' | '' }): ReactNode {
  if (!side) return <td className="bg-canvas" />;
  return (
    <td className={clsx('p-0 align-top', sign === '+' && 'bg-ok-soft', sign === '−' && 'bg-error-soft')}>
      <div className="flex">
        <span className="w-10 shrink-0 select-none text-right text-muted">{side.number}</span>
        <span className="w-5 shrink-0 select-none text-center text-muted">{sign}</span>
        <span className="wrap-anywhere whitespace-pre-wrap pr-2">{side.text}</span>
      </div>
    </td>
  );
}
