import { useSearchParams } from 'next/navigation';
import type { WorkloadCategory } from '@/client/generated/graphql';
import { hrefWith, type Ref } from '@/client/refs';

export const CATEGORIES: Readonly<Record<WorkloadCategory, string>> = {
  WORKLOADS: 'Workloads',
  SERVICES: 'Services',
  APPLICATIONS: 'Applications',
  PODS: 'Pods',
};

/** What the Workloads page shows. All of it is in the URL. */
export interface WorkloadsView {
  readonly category: WorkloadCategory;
  readonly namespace: string;
  readonly kind: string;
  readonly text: string;
  readonly selector: string;
  /** The id of the chosen vertex. */
  readonly chosen: string;
  readonly unfolded: readonly string[];
}

export function useWorkloadsView(): WorkloadsView {
  const params = useSearchParams();
  const param = (name: string): string => params.get(name) ?? '';
  const category = param('list').toUpperCase();
  return {
    category: Object.hasOwn(CATEGORIES, category) ? (category as WorkloadCategory) : 'WORKLOADS',
    namespace: param('namespace'),
    kind: param('kind'),
    text: param('q'),
    selector: param('selector'),
    chosen: param('object'),
    unfolded: param('unfold').split(' ').filter(Boolean),
  };
}

/** Makes links that change some parameters of this page and keep the rest. */
export function useHrefWith(): (changes: Readonly<Record<string, string | null | undefined>>) => string {
  const params = useSearchParams();
  return (changes) => hrefWith('/workloads/', { ...Object.fromEntries(params), ...changes });
}

export function vertexIdOf({ apiVersion, kind, namespace, name }: Ref): string {
  const group = apiVersion.includes('/') ? `.${apiVersion.split('/')[0]}` : '';
  return `${kind}${group}/${namespace ?? ''}/${name}`;
}

/** The Workloads page, around an object or a vertex. */
export function workloadsHref(target: Ref | string): string {
  return hrefWith('/workloads/', { object: typeof target === 'string' ? target : vertexIdOf(target) });
}
