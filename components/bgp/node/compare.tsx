import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import { useViewQuery } from '@/client/use-query';
import { useUrlState } from '@/client/use-url-state';
import { DiffView } from '@/components/editor/diff-view';
import { Input, Labelled } from '@/components/ui/fields';
import { Empty } from '@/components/ui/states';

const NodeNamesQuery = graphql(`
  query BgpNodeNames($view: ViewInput!, $text: String) {
    state(view: $view) { bgp { nodes(text: $text, first: 30) { items { name } } } }
  }
`);

const CompareQuery = graphql(`
  query BgpCompare($view: ViewInput!, $name: String!, $other: String!) {
    state(view: $view) { bgp { node(name: $name) { compareWith(node: $other) { before after } } } }
  }
`);

export function Compare({ name }: { name: string }): ReactNode {
  const [other, setOther] = useUrlState('with');
  const candidates = useViewQuery(NodeNamesQuery, { text: other }).data?.state.bgp.nodes.items ?? [];
  const { data, error } = useViewQuery(CompareQuery, { name, other: other.trim() }, { pause: !other.trim() });
  const comparison = data?.state.bgp.node.compareWith;
  return (
    <div className="divide-y">
      <div className="px-4 py-3">
        <Labelled label="Compare with node" className="w-72">
          <Input
            value={other}
            onChange={setOther}
            suggestions={candidates.map((node) => node.name).filter((one) => one !== name)}
          />
        </Labelled>
      </div>
      {comparison ? (
        <DiffView label={`${name} against ${other}`} titles={[name, other]} {...comparison} />
      ) : (
        <Empty title={error?.message ?? 'Name another node to see how its frr.conf differs'} />
      )}
    </div>
  );
}
