import type { ReactNode } from 'react';
import { Notice } from '@/components/ui/states';
import { Sentence } from '@/components/ui/text';
import type { Gap } from './groups';

interface Props {
  readonly gaps: readonly Gap[];
  /** Most repositories have some gap all the time, so the reasons are folded away unless this is set. */
  readonly isOpen?: boolean;
  readonly children?: ReactNode;
}

/** Beside an answer that rests on a cluster or folder that is out of date or was not all read. */
export function SourceGaps({ gaps, isOpen, children }: Props): ReactNode {
  if (gaps.length === 0 && !children) return null;
  return (
    <Notice tone="warning">
      <details open={isOpen}>
        <summary className="font-medium">This rests on an incomplete view</summary>
        <div className="mt-1.5 flex flex-col gap-1.5">
          {gaps.map(({ reason, remedy }) => (
            <p key={reason}>
              <Sentence>{remedy ? `${reason} ${remedy}` : reason}</Sentence>
            </p>
          ))}
          {children}
        </div>
      </details>
    </Notice>
  );
}
