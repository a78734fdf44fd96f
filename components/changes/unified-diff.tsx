import clsx from 'clsx';
import type { ReactNode } from 'react';
import { hangingIndent } from '@/components/editor/diff-view';

const LINE_STYLES: Readonly<Record<string, string>> = {
  '+': 'bg-ok-soft',
  '-': 'bg-error-soft',
  '@': 'bg-canvas text-muted',
};

/** The history keeps only the diff, and not the two texts that a side-by-side view needs. */
export function UnifiedDiff({ diff }: { diff: string }): ReactNode {
  const lines = diff.trimEnd().split(/\r?\n/).slice(2);
  if (lines.length === 0) return <p className="px-4 py-3 text-muted">No visible difference.</p>;
  return (
    <pre className="font-mono text-xs leading-5">
      {lines.map((line, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a line has no other identity, and the diff never changes
        <span key={index} className={clsx('wrap-anywhere block whitespace-pre-wrap px-4', LINE_STYLES[line.charAt(0)])}>
          <span className="block" style={hangingIndent(line)}>
            {line}
          </span>
        </span>
      ))}
    </pre>
  );
}
