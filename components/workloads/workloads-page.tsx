'use client';

import clsx from 'clsx';
import type { ReactNode } from 'react';
import { Page } from '@/components/ui/page';
import { SidePanel } from './panel/side-panel';
import { SelectorBar, useSelector } from './selector-bar';
import { VertexGraph } from './vertex-graph';
import { VertexList } from './vertex-list';
import { useWorkloadsView } from './view';

export function WorkloadsPage(): ReactNode {
  const view = useWorkloadsView();
  const { answer, applied } = useSelector(view);
  const { chosen, unfolded } = view;
  return (
    <Page title="Workloads" description="Which pods belong to what, by owner and by label.">
      <SelectorBar view={view} answer={answer} />
      {chosen && <VertexGraph chosen={chosen} unfolded={unfolded} />}
      <div
        className={clsx(
          'grid grid-cols-1 items-start gap-4',
          chosen && 'lg:grid-cols-[minmax(0,1fr)_minmax(26rem,42%)]',
        )}
      >
        <VertexList view={view} selector={applied} />
        {chosen && <SidePanel id={chosen} />}
      </div>
    </Page>
  );
}
