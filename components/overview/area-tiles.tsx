import clsx from 'clsx';
import { Boxes, FileCode, Globe, Network, Shield, Split, Zap } from 'lucide-react';
import type { ReactNode } from 'react';
import type { OverviewQuery } from '@/client/generated/graphql';
import { ROUTING_AREAS } from '@/common/areas';
import { counted } from '@/common/text';
import { Status } from '@/components/ui/badge';

/** `kinds` are those without which an area's lack of findings says nothing. */
export const AREA_GROUPS = [
  {
    id: 'routes',
    title: 'Routes',
    icon: Split,
    areas: ROUTING_AREAS,
    kinds: /^(Ingress|Service$)|\.(istio\.io|gateway\.networking\.k8s\.io|serving\.knative\.dev)$/,
  },
  {
    id: 'workloads',
    title: 'Workloads',
    icon: Boxes,
    areas: ['workload'],
    kinds: /^(Pod|Service)$|\.(apps|oam\.dev)$/,
  },
  {
    id: 'policies',
    title: 'Policies',
    icon: Shield,
    areas: ['policy'],
    kinds: /Policy\.|^Pod$|\.security\.istio\.io$/,
  },
  { id: 'bgp', title: 'BGP', icon: Network, areas: ['bgp', 'metallb'], kinds: /^Node$|\.metallb\.io$/ },
  { id: 'dns', title: 'DNS', icon: Globe, areas: ['dns'], kinds: /^(Pod|Node)$|\.apps$/ },
  {
    id: 'events',
    title: 'Events',
    icon: Zap,
    areas: ['events'],
    kinds: /\.(sources|eventing|messaging)\.knative\.dev$/,
  },
  { id: 'manifests', title: 'Manifests', icon: FileCode, areas: ['manifest', 'gitops'], kinds: /./ },
];

const SEVERITIES = [
  { field: 'errors', noun: 'error', tone: 'error' },
  { field: 'warnings', noun: 'warning', tone: 'warning' },
  { field: 'infos', noun: 'note', tone: 'neutral' },
] as const;

interface Props {
  readonly counts: OverviewQuery['state']['findingCounts'];
  readonly wordsForNone: (kinds: RegExp) => string;
  readonly selected: string;
  readonly onSelect: (id: string) => void;
}

export function AreaTiles({ counts, wordsForNone, selected, onSelect }: Props): ReactNode {
  return (
    <div className="grid grid-cols-7 gap-2">
      {AREA_GROUPS.map(({ id, title, icon: Icon, areas, kinds }) => {
        const own = counts.filter(({ area }) => areas.includes(area));
        const totals = SEVERITIES.map((severity) => ({
          ...severity,
          total: own.reduce((sum, count) => sum + count[severity.field], 0),
        })).filter(({ total }) => total > 0);
        return (
          <button
            key={id}
            type="button"
            aria-pressed={id === selected}
            onClick={() => onSelect(id === selected ? '' : id)}
            className={clsx(
              'flex flex-col gap-1 rounded-lg border px-3 py-2 text-left',
              id === selected ? 'border-accent bg-accent-soft' : 'bg-surface hover:border-line-strong',
            )}
          >
            <span className="flex items-center gap-2 font-semibold">
              <Icon aria-hidden className="size-4 text-muted" />
              {title}
            </span>
            <span className="flex flex-wrap gap-x-3">
              {totals.map(({ noun, tone, total }) => (
                <Status key={noun} tone={tone}>
                  {counted(total, noun)}
                </Status>
              ))}
              {totals.length === 0 && <span className="text-muted">{wordsForNone(kinds)}</span>}
            </span>
          </button>
        );
      })}
    </div>
  );
}
