import clsx from 'clsx';
import Link from 'next/link';
import type { ComponentProps, ReactNode } from 'react';

export function Code({ children }: { children: ReactNode }): ReactNode {
  return <code className="wrap-anywhere rounded bg-sunken px-1 py-px font-mono text-xs">{children}</code>;
}

/** A message from the server, with what it put in backticks shown as code. */
export function Sentence({ children }: { children: string }): ReactNode {
  // biome-ignore lint/suspicious/noArrayIndexKey: the parts of one text have no other identity
  return children.split(/`([^`]+)`/).map((part, index) => (index % 2 ? <Code key={index}>{part}</Code> : part));
}

export function TextLink({ className, ...props }: ComponentProps<typeof Link>): ReactNode {
  // Inside a sentence, colour alone would not mark it as a link.
  const style = 'text-accent underline-offset-2 hover:underline in-[p]:underline';
  return <Link prefetch={false} className={clsx(style, className)} {...props} />;
}

const KEPT_TAIL = 8;

/** Shortens in the middle, since the end of a generated name is the part that differs. */
export function Name({ children }: { children: string }): ReactNode {
  if (children.length <= KEPT_TAIL * 3) return children;
  return (
    <span title={children} className="inline-flex min-w-0 max-w-full">
      <span className="truncate">{children.slice(0, -KEPT_TAIL)}</span>
      <span className="shrink-0">{children.slice(-KEPT_TAIL)}</span>
    </span>
  );
}

/** Terms and their values, in two columns. Pairs with no value are left out. */
export function Facts({ facts }: { facts: readonly (readonly [string, ReactNode])[] }): ReactNode {
  return (
    <dl className="grid grid-cols-[max-content_minmax(0,1fr)] gap-x-4 gap-y-1.5">
      {facts
        .filter(([, value]) => value !== undefined && value !== null && value !== false)
        .map(([term, value]) => (
          <div key={term} className="contents">
            <dt className="text-muted">{term}</dt>
            <dd className="wrap-anywhere">{value}</dd>
          </div>
        ))}
    </dl>
  );
}
