import type { ReactNode } from 'react';
import { groupBy } from '@/common/collections';
import { Sentence } from '@/components/ui/text';
import { MARKS } from './parts';
import type { GraphCard, GraphLink } from './types';

interface Props {
  readonly label: string;
  readonly cards: readonly GraphCard[];
  readonly links: readonly GraphLink[];
}

/** All that a graph shows, and all that it shows only to a pointer, as a list. */
export function GraphText({ label, cards, links }: Props): ReactNode {
  const names = new Map(cards.map(({ id, kind, name }) => [id, `${kind} ${name}`]));
  const outgoing = groupBy(links, ({ from }) => from);
  return (
    <ul aria-label={`${label}, as text`} className="wrap-anywhere flex flex-col gap-2">
      {cards
        .toSorted((a, b) => (a.column ?? 0) - (b.column ?? 0))
        .map(({ id, kind, name, mark, status, detail, note }) => (
          <li key={id}>
            <span className="text-muted">{kind}</span> <span className="font-medium">{name}</span>
            <Sentence>{`${inBrackets([mark && MARKS[mark].word, status, detail])}${note ? `: ${note}` : ''}`}</Sentence>
            <ul className="pl-5">
              {outgoing.get(id)?.map(({ to, mark, blocked, label, title }) => (
                <li key={`${to} ${label} ${title}`}>
                  {`Leads to ${names.get(to)}${inBrackets([blocked && 'Blocked', mark && MARKS[mark].word, label])}. `}
                  <span className="text-muted">
                    <Sentence>{title ?? ''}</Sentence>
                  </span>
                </li>
              ))}
            </ul>
          </li>
        ))}
    </ul>
  );
}

function inBrackets(parts: readonly (string | false | null | undefined)[]): string {
  const given = parts.filter(Boolean);
  return given.length > 0 ? ` (${given.join(', ')})` : '';
}
