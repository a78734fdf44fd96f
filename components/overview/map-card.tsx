import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { graphql } from '@/client/generated';
import { hrefWith, objectHref } from '@/client/refs';
import { useViewQuery } from '@/client/use-query';
import { Picture, type PictureCard } from '@/components/pictures/picture';
import { Card } from '@/components/ui/page';
import { Answer } from '@/components/ui/states';

const MapQuery = graphql(`
  query Map($view: ViewInput!) { state(view: $view) { map { ...DrawnPicture } } }
`);

/** It reads every host, which is too much to do at each change of a busy cluster. */
const REFRESH_MS = 5_000;

/** Draws nothing where there is neither a host nor a peer. */
export function MapCard(): ReactNode {
  const router = useRouter();
  const result = useViewQuery(MapQuery, {}, { everyMs: REFRESH_MS });
  if (result.data?.state.map.cards.length === 0) return null;
  return (
    <Card flush>
      <Answer of={result}>
        {({ state: { map } }) => (
          <Picture
            label="Map"
            picture={map}
            caption="How requests come in, and where they go. Choose a card to open it."
            onSelect={(card) => router.push(hrefOf(card))}
          />
        )}
      </Answer>
    </Card>
  );
}

function hrefOf({ column, name, object, count, search }: PictureCard): string {
  const own = count === 1 ? name : undefined;
  if (column === 'PEER') return hrefWith('/bgp/', { tab: 'peers' });
  if (column === 'HOST') return hrefWith('/routes/', { host: own, q: search });
  if (column === 'NAMESPACE') return hrefWith('/workloads/', { namespace: own });
  return object ? objectHref(object) : '/routes/';
}
