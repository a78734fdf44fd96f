import { PencilLine } from 'lucide-react';
import { usePathname } from 'next/navigation';
import { type ReactNode, useState } from 'react';
import { draft, useDraft } from '@/client/draft';
import type { DraftEntry } from '@/client/draft-format';
import { counted } from '@/common/text';
import { Badge } from '@/components/ui/badge';
import { Button, ButtonLink } from '@/components/ui/button';
import { Segmented } from '@/components/ui/tabs';
import { useBaseVersions } from './use-base-versions';

const BAR = 'flex h-12 shrink-0 items-center gap-3 border-t bg-surface px-6';

export function DraftBar(): ReactNode {
  const { entries, isShown, isSaved } = useDraft();
  const [discarded, setDiscarded] = useState<readonly DraftEntry[]>();
  const path = usePathname();
  useBaseVersions();
  if (entries.length > 0 && discarded) setDiscarded(undefined);

  if (entries.length === 0) {
    return (
      discarded && (
        <aside aria-label="Draft" className={BAR}>
          <span className="grow text-muted">The draft was discarded.</span>
          <Button onClick={() => draft.replaceAll(discarded)}>Bring it back</Button>
          <Button variant="quiet" onClick={() => setDiscarded(undefined)}>
            Dismiss
          </Button>
        </aside>
      )
    );
  }
  const discard = (): void => {
    draft.replaceAll([]);
    setDiscarded(entries);
  };
  return (
    <aside aria-label="Draft" className={BAR}>
      <PencilLine aria-hidden className="size-4 shrink-0 text-accent" />
      <span className="shrink-0 font-medium">Draft: {counted(entries.length, 'change')}</span>
      <span className="min-w-0 grow truncate text-muted">
        {entries.map(({ ref, manifest }) => `${manifest === null ? 'delete ' : ''}${ref.kind} ${ref.name}`).join(', ')}
      </span>
      {!isSaved && (
        <Badge tone="warning" title="This browser refuses to store it.">
          Lost if this tab closes
        </Badge>
      )}
      {path !== '/review/' && (
        <Segmented
          label="Pages show"
          value={isShown ? 'draft' : 'now'}
          onChange={(shown) => draft.show(shown === 'draft')}
          choices={[
            { value: 'now', label: 'Now' },
            { value: 'draft', label: 'With my draft' },
          ]}
        />
      )}
      <Button variant="quiet" onClick={discard}>
        Discard
      </Button>
      {path !== '/review/' && (
        <ButtonLink variant="primary" href="/review/">
          Review
        </ButtonLink>
      )}
    </aside>
  );
}
