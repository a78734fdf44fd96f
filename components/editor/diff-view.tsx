import clsx from 'clsx';
import { type CSSProperties, type ReactNode, useMemo, useState } from 'react';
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
  // A new or deleted text has only one side, which gets the whole width.
  const [hasLeft, hasRight] = [before !== '', after !== ''];
  if (hunks.length === 0) return <p className="px-4 py-3 text-muted">No visible difference.</p>;
  return (
    <table aria-label={label} className="w-full table-fixed font-mono text-xs leading-5">
      <thead className={clsx('border-b text-left font-sans text-muted', !(hasLeft && hasRight) && 'hidden')}>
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
              {hasLeft && <Side side={left} sign={isChange ? '−' : ''} />}
              {hasRight && <Side side={right} sign={isChange ? '+' : ''} />}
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
        <span className="wrap-anywhere min-w-0 whitespace-pre-wrap pr-2" style={hangingIndent(side.text)}>
          <LineText text={side.text} />
        </span>
      </div>
    </td>
  );
}

/** What wraps of a line starts two characters further in than the line does, so that YAML keeps its shape. */
export function hangingIndent(line: string): CSSProperties {
  const indent = Math.min(line.search(/[^ +-]|$/) + 2, MAX_HANGING_INDENT);
  return { marginLeft: `${indent}ch`, textIndent: `-${indent}ch` };
}

const MAX_HANGING_INDENT = 26;

/** Longer lines are annotations that hold JSON, and would bury the rest. */
const LONG_LINE = 160;
const SHOWN_OF_LONG_LINE = 40;

function LineText({ text }: { text: string }): ReactNode {
  const [isExpanded, setExpanded] = useState(false);
  if (isExpanded || text.length <= LONG_LINE) return text;
  return (
    <>
      {text.slice(0, SHOWN_OF_LONG_LINE)}…{' '}
      <button type="button" className="font-sans text-accent underline" onClick={() => setExpanded(true)}>
        show all
      </button>
    </>
  );
}
