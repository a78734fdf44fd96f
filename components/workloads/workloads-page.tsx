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
      <div
        className={clsx(
          'grid grid-cols-1 items-start gap-4',
          chosen && 'lg:grid-cols-[minmax(0,1fr)_minmax(23rem,33%)]',
        )}
      >
        <div className="flex min-w-0 flex-col gap-4">
          {chosen && <VertexGraph chosen={chosen} unfolded={unfolded} />}
          <VertexList view={view} selector={applied} />
        </div>
        {chosen && <SidePanel id={chosen} />}
      </div>
    </Page>
  );
}
