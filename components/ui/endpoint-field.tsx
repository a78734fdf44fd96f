import { type ReactNode, useState } from 'react';
import { graphql } from '@/client/generated';
import { useViewQuery } from '@/client/use-query';
import { describeEndpoint, readEndpoint } from '@/common/endpoint';
import { Input, Labelled } from './fields';

const EndpointsQuery = graphql(`
  query Endpoints($view: ViewInput!, $filter: WorkloadFilter!, $takesServices: Boolean!) {
    state(view: $view) {
      workloads: workloadVertices(category: WORKLOADS, filter: $filter, first: 30) { items { ref { namespace kind name } } }
      services: workloadVertices(category: SERVICES, filter: $filter, first: 20) @include(if: $takesServices) { items { ref { namespace kind name } } }
      pods: workloadVertices(category: PODS, filter: $filter, first: 20) { items { ref { namespace name } } }
    }
  }
`);

interface Props {
  readonly label: string;
  readonly placeholder: string;
  readonly takesServices?: boolean;
  readonly className?: string;
  readonly value: string;
  readonly onChange: (text: string) => void;
}

/** A pod, a workload or an address, as text. */
export function EndpointField({
  label,
  placeholder,
  takesServices = false,
  className = '',
  value,
  onChange,
}: Props): ReactNode {
  const [isUsed, setUsed] = useState(false);
  // The server looks among namespaces and names, so a kind is left out. It alone begins with a capital.
  const text = value
    .split('/')
    .filter((part) => !/^[A-Z]/.test(part))
    .join(' ');
  const state = useViewQuery(EndpointsQuery, { filter: { text }, takesServices }, { pause: !isUsed }).data?.state;
  const found = state ? [...state.workloads.items, ...(state.services?.items ?? []), ...state.pods.items] : [];
  return (
    <Labelled
      label={label}
      className={className}
      hint={
        value.trim() !== '' &&
        !readEndpoint(value.trim()) &&
        'Choose one from the list, or type namespace/pod, namespace/kind/name or an address.'
      }
    >
      <Input
        mono
        placeholder={placeholder}
        value={value}
        suggestions={found.flatMap(({ ref }) => (ref ? describeEndpoint(ref) : []))}
        onFocus={() => setUsed(true)}
        onChange={onChange}
      />
    </Labelled>
  );
}
