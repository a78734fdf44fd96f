import { ArrowDown } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { Button } from '@/components/ui/button';

export const APPLY_PANEL = 'apply-panel';

/** Shown while the verdict and the picture push Apply out of sight. Mount it together with the panel. */
export function GoToApply(): ReactNode {
  const [isInSight, setInSight] = useState(true);
  useEffect(() => {
    const panel = document.getElementById(APPLY_PANEL);
    const observer = new IntersectionObserver((entries) => setInSight((entries.at(-1)?.intersectionRatio ?? 1) > 0.9), {
      threshold: 0.9,
    });
    if (panel) observer.observe(panel);
    return () => observer.disconnect();
  }, []);
  const show = (): void => {
    const panel = document.getElementById(APPLY_PANEL);
    panel?.scrollIntoView({ block: 'nearest' });
    panel?.focus();
  };
  return (
    !isInSight && (
      <Button icon={ArrowDown} onClick={show}>
        Go to Apply
      </Button>
    )
  );
}
