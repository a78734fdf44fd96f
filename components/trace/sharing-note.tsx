import type { ReactNode } from 'react';
import { Notice } from '@/components/ui/states';
import type { SharedRequest } from './use-shared-request';

export function SharingNote({ shared: { hidesSome, changesAnswer } }: { shared: SharedRequest }): ReactNode {
  if (!changesAnswer) {
    return hidesSome && <p className="text-muted text-xs">A link or a test leaves out the values of credentials.</p>;
  }
  return (
    <Notice tone="warning">
      A route or a policy reads a credential of this request. A link hides it and so gives another answer, and no test
      can be saved.
    </Notice>
  );
}
