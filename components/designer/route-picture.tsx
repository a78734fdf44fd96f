import { type ReactNode, useSyncExternalStore } from 'react';
import type { DrawnPictureFragment } from '@/client/generated/graphql';
import { listed } from '@/common/text';
import { Picture, type PictureCard } from '@/components/pictures/picture';

/** From this width the designer's grid has room for all five columns. */
const WIDE = '(min-width: 110rem)';

function followWidth(onChange: () => void): () => void {
  const query = matchMedia(WIDE);
  query.addEventListener('change', onChange);
  return () => query.removeEventListener('change', onChange);
}

/** In a narrow pane, entry points and hosts become a caption and workloads are left out, unless they change or fail. */
export function RoutePicture({ picture }: { picture: DrawnPictureFragment }): ReactNode {
  const isWide = useSyncExternalStore(followWidth, () => matchMedia(WIDE).matches);
  const foldable = (...columns: PictureCard['column'][]): PictureCard[] => {
    const cards = picture.cards.filter(({ column }) => columns.includes(column));
    return isWide || cards.some(({ change, note }) => change || note) ? [] : cards;
  };
  const front = foldable('ENTRY_POINT', 'HOST');
  const folded = [...front, ...foldable('WORKLOAD')];
  const namesIn = (column: PictureCard['column']): string => {
    const cards = front.filter((card) => card.column === column);
    return listed(
      cards.map(({ name }) => name),
      'and',
      3,
    );
  };
  const edited = picture.links.findLast(({ change }) => change && change !== 'REMOVED');
  return (
    <Picture
      label="The route"
      className="min-h-0 grow"
      shownId={edited?.to}
      caption={front.length > 0 ? `For ${namesIn('HOST')}, through ${namesIn('ENTRY_POINT')}` : undefined}
      picture={{ ...picture, cards: picture.cards.filter((card) => !folded.includes(card)) }}
    />
  );
}
