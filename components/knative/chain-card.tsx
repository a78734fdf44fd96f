import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import type { KnativeChainFieldsFragment, RefFieldsFragment } from '@/client/generated/graphql';
import { useUrlState } from '@/client/use-url-state';
import { keyOfRef } from '@/common/object';
import { CodeEditor } from '@/components/editor/code-editor';
import { Graph, type GraphCard } from '@/components/graph/graph';
import { Card } from '@/components/ui/page';
import { Empty } from '@/components/ui/states';
import { CopyButton, DownloadButton } from '@/components/ui/take-away';

graphql(`
  fragment KnativeChainFields on KnativeService {
    object { ref { ...RefFields } }
    chain { isPredicted owner { ...RefFields } object { ref { ...RefFields } manifest } }
  }
`);

export function ChainCard({ service: { object, chain } }: { service: KnativeChainFieldsFragment }): ReactNode {
  const [chosen, setChosen] = useUrlState('show');
  const links = chain.map((link) => ({
    from: keyOfRef(link.owner),
    to: keyOfRef(link.object.ref),
    dashed: link.isPredicted,
  }));
  const mappings = chain.map(({ owner }) => owner).filter(({ kind }) => kind === 'DomainMapping');
  const cards: GraphCard[] = [
    ...[object.ref, ...mappings].map(cardOf),
    ...chain.map(({ object: { ref }, isPredicted }) => ({
      ...cardOf(ref),
      ghost: isPredicted,
      status: isPredicted ? 'Predicted' : 'Live',
    })),
  ];
  const shown = (
    chain.find((link) => keyOfRef(link.object.ref) === chosen) ??
    chain.find((link) => link.object.ref.kind === 'Ingress') ??
    chain[0]
  )?.object;
  return (
    <Card
      flush
      title="Generated objects"
      description={shown && 'Pick one to read it.'}
      actions={
        shown && (
          <>
            <CopyButton text={shown.manifest} />
            <DownloadButton text={shown.manifest} fileName={`${shown.ref.name}.yaml`} />
          </>
        )
      }
    >
      {shown ? (
        <>
          <Graph
            label="What is generated from the Knative Service"
            cards={cards}
            links={links}
            selectedId={keyOfRef(shown.ref)}
            onSelect={(id) => links.some(({ to }) => to === id) && setChosen(id)}
          />
          <div className="h-[max(24rem,60dvh)] border-t">
            <CodeEditor label="Generated object" value={shown.manifest} />
          </div>
        </>
      ) : (
        <Empty title="Nothing is generated" />
      )}
    </Card>
  );
}

function cardOf(ref: RefFieldsFragment): GraphCard {
  return { id: keyOfRef(ref), kind: ref.kindLabel, name: ref.name };
}
