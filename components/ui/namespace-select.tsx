import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import { useViewQuery } from '@/client/use-query';
import { Select } from './fields';

const NamespacesQuery = graphql(`
  query Namespaces($view: ViewInput!) { state(view: $view) { namespaces } }
`);

export function useNamespaces(): readonly string[] {
  return useViewQuery(NamespacesQuery, {}).data?.state.namespaces ?? [];
}

/** A filter: the empty value means all. */
export function NamespaceSelect({
  value,
  onChange,
}: {
  value: string;
  onChange: (namespace: string) => void;
}): ReactNode {
  const namespaces = new Set([...useNamespaces(), value].filter(Boolean));
  return (
    <Select
      aria-label="Namespace"
      className="w-44"
      value={value}
      onChange={onChange}
      choices={[{ value: '', label: 'All namespaces' }, ...namespaces]}
    />
  );
}
