import { ArrowDown } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '@/components/ui/button';

export const APPLY_PANEL = 'apply-panel';

/** In a narrow window, the verdict and the picture push Apply out of sight. */
export function GoToApply(): ReactNode {
  const show = (): void => {
    const panel = document.getElementById(APPLY_PANEL);
    panel?.scrollIntoView({ block: 'nearest' });
    panel?.focus();
  };
  return (
    <Button icon={ArrowDown} className="2xl:hidden" onClick={show}>
      Go to Apply
    </Button>
  );
}
