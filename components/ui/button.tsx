import clsx from 'clsx';
import type { LucideIcon } from 'lucide-react';
import Link from 'next/link';
import type { ComponentProps, ReactNode } from 'react';

const VARIANTS = {
  /** One for each view. */
  primary: 'bg-accent text-on-accent hover:opacity-90',
  default: 'border border-line-strong bg-surface hover:bg-sunken',
  quiet: 'text-muted hover:bg-sunken hover:text-ink',
  danger: 'border border-line-strong bg-surface text-error hover:bg-error-soft',
};

interface Look {
  readonly variant?: keyof typeof VARIANTS;
  readonly small?: boolean;
  readonly icon?: LucideIcon;
}

function classesFor({ variant = 'default', small }: Look, extra: string | undefined): string {
  return clsx(
    'inline-flex shrink-0 items-center justify-center gap-1.5 whitespace-nowrap rounded-md font-medium',
    'disabled:pointer-events-none disabled:opacity-50',
    small ? 'h-7 px-2 text-xs' : 'h-8 px-3',
    VARIANTS[variant],
    extra,
  );
}

export function Button({
  variant,
  small,
  icon: Icon,
  className,
  children,
  ...props
}: Look & ComponentProps<'button'>): ReactNode {
  return (
    <button type="button" className={classesFor({ variant, small }, className)} {...props}>
      {Icon && <Icon aria-hidden className="size-3.5" />}
      {children}
    </button>
  );
}

export function ButtonLink({
  variant,
  small,
  icon: Icon,
  className,
  children,
  ...props
}: Look & ComponentProps<typeof Link>): ReactNode {
  return (
    <Link prefetch={false} className={classesFor({ variant, small }, className)} {...props}>
      {Icon && <Icon aria-hidden className="size-3.5" />}
      {children}
    </Link>
  );
}

export function IconButton({
  label,
  icon: Icon,
  ...props
}: { label: string; icon: LucideIcon } & ComponentProps<'button'>): ReactNode {
  return (
    <button
      type="button"
      aria-label={label}
      title={label}
      className="inline-flex size-7 shrink-0 items-center justify-center rounded-md text-muted hover:bg-sunken hover:text-ink disabled:pointer-events-none disabled:opacity-30"
      {...props}
    >
      <Icon aria-hidden className="size-4" />
    </button>
  );
}
