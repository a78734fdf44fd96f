import clsx from 'clsx';
import type { ReactNode } from 'react';
import { TextLink } from './text';

interface PageProps {
  readonly title: string;
  readonly description?: ReactNode;
  /** The page above this one. */
  readonly parent?: { readonly title: string; readonly href: string };
  readonly actions?: ReactNode;
  /** Takes exactly the window's height, for a page whose panes scroll by themselves. */
  readonly fill?: boolean;
  readonly children: ReactNode;
}

export function Page({ title, description, parent, actions, fill, children }: PageProps): ReactNode {
  return (
    <div className={clsx('flex flex-col gap-4 px-6 py-5', fill && 'h-full')}>
      <div className="flex items-start justify-between gap-4">
        <div className="min-w-0">
          <div className="flex items-baseline gap-2 text-lg">
            {parent && (
              <nav aria-label="Breadcrumb" className="flex shrink-0 gap-2 text-muted">
                <TextLink href={parent.href}>{parent.title}</TextLink>/
              </nav>
            )}
            <h1 title={title} className="truncate font-semibold tracking-tight">
              {title}
            </h1>
          </div>
          {description && <p className="text-muted">{description}</p>}
        </div>
        {actions && <div className="flex shrink-0 items-center gap-2">{actions}</div>}
      </div>
      {children}
    </div>
  );
}

interface CardProps {
  readonly title?: string;
  readonly description?: ReactNode;
  readonly actions?: ReactNode;
  /** No padding, for a table, a list or an editor. */
  readonly flush?: boolean;
  readonly className?: string;
  readonly children: ReactNode;
}

export function Card({ title, description, actions, flush, className, children }: CardProps): ReactNode {
  return (
    <section
      aria-label={title}
      className={clsx('flex min-w-0 flex-col overflow-hidden rounded-lg border bg-surface', className)}
    >
      {(title || actions) && (
        <div className="flex min-h-11 shrink-0 flex-wrap items-center justify-between gap-x-3 gap-y-1 border-b px-4 py-1.5">
          <div className="flex min-w-0 flex-wrap items-baseline gap-x-2">
            {title && <h2 className="font-semibold">{title}</h2>}
            {description && <span className="text-muted">{description}</span>}
          </div>
          {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
        </div>
      )}
      <div className={clsx('min-h-0 grow', !flush && 'p-4')}>{children}</div>
    </section>
  );
}
