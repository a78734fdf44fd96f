import { X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { DrawnPictureFragment, RefFieldsFragment } from '@/client/generated/graphql';
import { hrefWith, refName } from '@/client/refs';
import { keyOfRef } from '@/common/object';
import { traceHref } from '@/components/trace/request';
import { Button, IconButton } from '@/components/ui/button';
import { Sentence, TextLink } from '@/components/ui/text';
import { Picture, type PictureCard } from './picture';

const LEGEND = '+ added, − removed, ✕ blocked, ? not known. Choose a card for its examples and its diff.';
const MAX_DIFFS = 3;

interface Props {
  readonly picture: DrawnPictureFragment;
  /** The objects that have a diff on this page. */
  readonly changed: readonly RefFieldsFragment[];
  readonly onShowDiff: (object: RefFieldsFragment) => void;
}

/** A change, drawn. A card leads to the requests that pass it, and to the diffs behind it. */
export function ChangePicture({ picture, changed, onShowDiff }: Props): ReactNode {
  const [chosenId, setChosenId] = useState<string>();
  const chosen = picture.cards.find(({ id }) => id === chosenId);
  return (
    <div className="overflow-hidden rounded-lg border bg-surface">
      <Picture
        label={`${picture.title} before and after the change`}
        picture={picture}
        caption={LEGEND}
        selectedId={chosenId}
        onSelect={({ id }) => setChosenId(id === chosenId ? undefined : id)}
      />
      {chosen && (
        <section
          key={chosen.id}
          ref={reveal}
          aria-label={`About ${chosen.name}`}
          className="wrap-anywhere flex items-start gap-2 border-t py-2.5 pr-2 pl-4"
        >
          <div className="flex min-w-0 grow flex-col gap-1.5">
            {sentencesOn(chosen, picture).map((sentence) => (
              <p key={sentence}>
                <Sentence>{sentence}</Sentence>
              </p>
            ))}
            {chosen.examples.map(({ summary, request }) => (
              <p key={summary}>
                <Sentence>{summary}</Sentence> <TextLink href={traceHref(request)}>Trace this request</TextLink>
              </p>
            ))}
            <div className="flex flex-wrap items-center gap-2">
              {diffsBehind(chosen, picture, changed).map((object) => (
                <Button key={keyOfRef(object)} small onClick={() => onShowDiff(object)}>
                  {`Diff of ${object.kindLabel} ${refName(object)}`}
                </Button>
              ))}
              {chosen.column === 'NODES' && (
                <TextLink
                  href={hrefWith('/bgp/', { node: chosen.object?.name })}
                >{`frr.conf of ${chosen.object?.name}`}</TextLink>
              )}
            </div>
          </div>
          <IconButton label="Close" icon={X} onClick={() => setChosenId(undefined)} />
        </section>
      )}
    </div>
  );
}

function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}

/** A card that no request passes is told by its note and its links. */
function sentencesOn({ id, note, examples, status }: PictureCard, { links }: DrawnPictureFragment): string[] {
  if (examples.length > 0)
    return note && status?.health === 'ERROR' && !examples.some(({ summary }) => summary.includes(note)) ? [note] : [];
  const reasons = links.filter(({ from, to }) => from === id || to === id).map(({ reason }) => reason);
  return [...new Set([...(note ? [note] : []), ...reasons])];
}

/** The card's own object, else those that its requests pass, else any: a policy or a gateway's Service has no card. */
function diffsBehind(
  card: PictureCard,
  { cards }: DrawnPictureFragment,
  changed: Props['changed'],
): RefFieldsFragment[] {
  const summaries = card.examples.map(({ summary }) => summary);
  const onItsWay = cards.filter(({ examples }) => examples.some(({ summary }) => summaries.includes(summary)));
  // A design is written as an object of another kind, with the same name.
  const isOf = (object: RefFieldsFragment, { object: own }: PictureCard): boolean =>
    !!own && (own.kind === 'RouteDesign' ? refName(own) === refName(object) : keyOfRef(own) === keyOfRef(object));
  const nearest = [[card], onItsWay]
    .map((some) => changed.filter((object) => some.some((each) => isOf(object, each))))
    .find((objects) => objects.length > 0);
  return (nearest ?? changed).slice(0, MAX_DIFFS);
}
