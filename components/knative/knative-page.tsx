'use client';

import type { ReactNode } from 'react';
import { useUrlState } from '@/client/use-url-state';
import { ServiceList } from './service-list';
import { ServiceView } from './service-view';

export function KnativePage(): ReactNode {
  const [namespace] = useUrlState('namespace');
  const [name] = useUrlState('name');
  if (!namespace || !name) return <ServiceList />;
  return <ServiceView key={`${namespace}/${name}`} namespace={namespace} name={name} />;
}
