import clsx from 'clsx';
import {
  Boxes,
  Braces,
  Footprints,
  Gauge,
  GitCompareArrows,
  Globe,
  History,
  Milestone,
  Network,
  Shield,
  Split,
  Zap,
} from 'lucide-react';
import Link from 'next/link';
import { usePathname } from 'next/navigation';
import type { ReactNode } from 'react';

export const PAGES = [
  { title: 'Overview', href: '/', icon: Gauge },
  { title: 'Routes', href: '/routes/', icon: Split },
  { title: 'Trace', href: '/trace/', icon: Footprints },
  { title: 'Reach', href: '/reach/', icon: Shield },
  { title: 'Workloads', href: '/workloads/', icon: Boxes },
  { title: 'BGP', href: '/bgp/', icon: Network },
  { title: 'DNS', href: '/dns/', icon: Globe },
  { title: 'Events', href: '/events/', icon: Zap },
  { title: 'Migrate', href: '/migrate/', icon: Milestone },
  { title: 'Compare', href: '/compare/', icon: GitCompareArrows },
  { title: 'Changes', href: '/changes/', icon: History },
  { title: 'API', href: '/explorer/', icon: Braces },
] as const;

export function Navigation(): ReactNode {
  const path = usePathname();
  const current = PAGES.findLast(({ href }) => (href === '/' ? path === href : path.startsWith(href)));
  return (
    <nav aria-label="Main" className="flex flex-col gap-0.5 border-r bg-surface px-2.5">
      <div className="mb-2 flex h-12 items-center gap-2 px-2 font-semibold text-base tracking-tight">
        <span aria-hidden className="size-6 bg-[url(/icon.svg)] bg-contain" />
        Signalbox
      </div>
      {PAGES.map(({ title, href, icon: Icon }) => (
        <Link
          key={href}
          href={href}
          prefetch={false}
          aria-current={href === current?.href ? 'page' : undefined}
          className={clsx(
            'flex h-8 items-center gap-2.5 rounded-md px-2.5 font-medium',
            href === current?.href ? 'bg-accent-soft text-accent' : 'text-muted hover:bg-sunken hover:text-ink',
          )}
        >
          <Icon aria-hidden className="size-4" />
          {title}
        </Link>
      ))}
    </nav>
  );
}
