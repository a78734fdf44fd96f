import { X } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { graphql } from '@/client/generated';
import { refName } from '@/client/refs';
import { useViewQuery } from '@/client/use-query';
import { changeUrl } from '@/client/use-url-state';
import { Graph } from '@/components/graph/graph';
import { Button, IconButton } from '@/components/ui/button';
import { Card } from '@/components/ui/page';
import { Answer, Empty } from '@/components/ui/states';
import { cardsOf, linksOf } from './picture';
import type { WorkloadsView } from './view';

const VertexPictureQuery = graphql(`
  query VertexPicture($view: ViewInput!, $id: ID!, $unfolded: [ID!]) {
    state(view: $view) { workloadVertex(id: $id) { ...VertexName picture(unfolded: $unfolded) { ...PictureFields } } }
  }
`);

export function VertexGraph({ chosen, unfolded }: Pick<WorkloadsView, 'chosen' | 'unfolded'>): ReactNode {
  const result = useViewQuery(VertexPictureQuery, { id: chosen, unfolded });
  const vertex = result.data?.state.workloadVertex;
  const top = useRef<HTMLDivElement>(null);
  // The row that was clicked may be far down the list.
  useEffect(() => {
    if (chosen) top.current?.scrollIntoView({ block: 'nearest' });
  }, [chosen]);
  const select = (id: string): void => {
    const isFold = vertex?.picture.cards.some((card) => card.id === id && !card.presence);
    changeUrl(isFold ? { unfold: [...unfolded, id].join(' ') } : { object: id, unfold: null }, 'push');
  };
  return (
    <div ref={top} className="scroll-mt-4">
      <Card
        flush
        title="Relationships"
        description={vertex && `${vertex.ref.kindLabel} ${refName(vertex.ref)}`}
        actions={
          <>
            {unfolded.length > 0 && (
              <Button small variant="quiet" onClick={() => changeUrl({ unfold: null }, 'push')}>
                Fold again
              </Button>
            )}
            <IconButton
              label="Close"
              icon={X}
              onClick={() => changeUrl({ object: null, unfold: null, panel: null }, 'push')}
            />
          </>
        }
      >
        <Answer of={result}>
          {() =>
            vertex ? (
              <Graph
                label={`What ${vertex.ref.name} is related to`}
                cards={cardsOf(vertex.picture)}
                links={linksOf(vertex.picture)}
                total={vertex.picture.total}
                selectedId={vertex.id}
                onSelect={select}
              />
            ) : (
              <Empty title="Not among the objects">{`${chosen} was deleted, or is outside this view.`}</Empty>
            )
          }
        </Answer>
      </Card>
    </div>
  );
}
