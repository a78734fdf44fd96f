import type { ReactNode } from 'react';
import type { DrawnPictureFragment } from '@/client/generated/graphql';
import { listed } from '@/common/text';
import { Picture, type PictureCard } from '@/components/pictures/picture';

/** Half a page is narrow for five columns, so entry points and hosts become one line while they neither change nor fail. */
export function RoutePicture({ picture }: { picture: DrawnPictureFragment }): ReactNode {
  const front = picture.cards.filter(({ column }) => column === 'ENTRY_POINT' || column === 'HOST');
  const isPlain = front.every(({ change, note }) => !change && !note);
  const namesIn = (column: PictureCard['column']): string => {
    const cards = front.filter((card) => card.column === column);
    return listed(
      cards.map(({ kind, name }) => (column === 'HOST' ? name : `${kind} ${name}`)),
      'and',
      3,
    );
  };
  return (
    <Picture
      label="The route"
      className="h-full"
      caption={isPlain ? `${namesIn('ENTRY_POINT')} → ${namesIn('HOST')} → these rules` : undefined}
      picture={isPlain ? { ...picture, cards: picture.cards.filter((card) => !front.includes(card)) } : picture}
    />
  );
}
