import { type ReactNode, useState } from 'react';
import { graphql } from '@/client/generated';
import { useViewQuery } from '@/client/use-query';
import { describeEndpoint } from '@/common/endpoint';
import { Input, Labelled } from '@/components/ui/fields';
import { hasHalfACaller, type RequestForm } from './request';

const CallersQuery = graphql(`
  query TraceCallers($view: ViewInput!, $filter: WorkloadFilter!) {
    state(view: $view) {
      workloads: workloadVertices(category: WORKLOADS, filter: $filter, first: 30) { items { ref { namespace kind name } } }
      pods: workloadVertices(category: PODS, filter: $filter, first: 20) { items { ref { namespace name } } }
    }
  }
`);

interface Props {
  readonly form: RequestForm;
  readonly onChange: (from: string) => void;
}

export function CallerField({ form, onChange }: Props): ReactNode {
  const [isUsed, setUsed] = useState(false);
  // The server looks among namespaces and names, so a kind is left out. It alone begins with a capital.
  const text = form.from
    .split('/')
    .filter((part) => !/^[A-Z]/.test(part))
    .join(' ');
  const state = useViewQuery(CallersQuery, { filter: { text } }, { pause: !isUsed }).data?.state;
  const found = state ? [...state.workloads.items, ...state.pods.items] : [];
  return (
    <Labelled
      label="Caller"
      hint={
        hasHalfACaller(form) && 'Choose one from the list, or type namespace/pod, namespace/kind/name or an address.'
      }
    >
      <Input
        mono
        placeholder="Anyone, or a pod, workload or address"
        value={form.from}
        suggestions={found.flatMap(({ ref }) => (ref ? describeEndpoint(ref) : []))}
        onFocus={() => setUsed(true)}
        onChange={onChange}
      />
    </Labelled>
  );
}
