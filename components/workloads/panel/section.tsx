import type { ReactNode } from 'react';

interface Props {
  readonly title: string;
  /** How many of how many are shown; said only where some are left out. */
  readonly page?: { readonly items: readonly unknown[]; readonly totalCount: number };
  readonly children: ReactNode;
}

export function Section({ title, page, children }: Props): ReactNode {
  const isCut = page && page.items.length < page.totalCount;
  return (
    <section aria-label={title} className="flex flex-col gap-2 px-4 py-3">
      <h3 className="font-medium text-muted text-xs">
        {title}
        {isCut && ` (${page.items.length} of ${page.totalCount.toLocaleString('en')})`}
      </h3>
      {children}
    </section>
  );
}

/** One line of a section: a thing on the left, and its state on the right. */
export function Line({ aside, children }: { aside?: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div className="flex items-baseline justify-between gap-3">
      <span className="flex min-w-0 items-baseline gap-2">{children}</span>
      <span className="shrink-0">{aside}</span>
    </div>
  );
}
