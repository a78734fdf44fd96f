import type { ReactNode } from 'react';
import { Notice } from '@/components/ui/states';
import { Sentence } from '@/components/ui/text';
import type { Gap } from './groups';

/** Beside an answer that rests on a cluster or folder that is out of date or was not all read. */
export function SourceGaps({ gaps, children }: { gaps: readonly Gap[]; children?: ReactNode }): ReactNode {
  if (gaps.length === 0 && !children) return null;
  return (
    <Notice tone="warning" title="This rests on an incomplete view">
      {gaps.map(({ reason, remedy }) => (
        <p key={reason}>
          <Sentence>{remedy ? `${reason} ${remedy}` : reason}</Sentence>
        </p>
      ))}
      {children}
    </Notice>
  );
}
