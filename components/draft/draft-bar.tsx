import { PencilLine, Redo2, Undo2 } from 'lucide-react';
import { usePathname } from 'next/navigation';
import { type ReactNode, useEffect } from 'react';
import { draft, useDraft } from '@/client/draft';
import { forgetSteps } from '@/client/draft-state';
import { kindLabel } from '@/common/object';
import { counted } from '@/common/text';
import { Badge } from '@/components/ui/badge';
import { Button, ButtonLink, IconButton } from '@/components/ui/button';
import { Segmented } from '@/components/ui/tabs';
import { isInTextField } from '@/components/ui/text-field';

const BAR = 'flex h-12 shrink-0 items-center gap-3 border-t bg-surface px-6';

export function DraftBar(): ReactNode {
  const { entries, unread, isShown, isSaved, hasUnsavedSecrets, past, future } = useDraft();
  const isOnReview = usePathname() === '/review/';
  useEffect(() => {
    window.addEventListener('keydown', undoByKey);
    return () => window.removeEventListener('keydown', undoByKey);
  }, []);

  const steps = (
    <span className="flex">
      <IconButton label="Undo the last edit" icon={Undo2} disabled={past.length === 0} onClick={draft.undo} />
      <IconButton label="Redo the edit" icon={Redo2} disabled={future.length === 0} onClick={draft.redo} />
    </span>
  );
  if (entries.length + unread.length === 0) {
    return (
      past.length + future.length > 0 && (
        <aside aria-label="Earlier edits" className={BAR}>
          <span className="grow text-muted">Nothing is left to apply.</span>
          {steps}
          <Button variant="quiet" onClick={forgetSteps}>
            Dismiss
          </Button>
        </aside>
      )
    );
  }
  return (
    <aside aria-label="Draft" className={BAR}>
      <PencilLine aria-hidden className="size-4 shrink-0 text-accent" />
      <span className="shrink-0 font-medium">Draft: {counted(entries.length, 'change')}</span>
      <span className="min-w-0 grow truncate text-muted">
        {entries
          .map(({ ref, manifest }) => `${manifest === null ? 'delete ' : ''}${kindLabel(ref)} ${ref.name}`)
          .join(', ')}
      </span>
      {unread.length > 0 && <Badge tone="warning">{`${counted(unread.length, 'text')} not read yet`}</Badge>}
      {!isSaved && (
        <Badge tone="warning" title="This browser refuses to store it.">
          Lost if this tab closes
        </Badge>
      )}
      {isSaved && hasUnsavedSecrets && (
        <Badge tone="warning" title="Secret values are never saved in the browser.">
          A reload loses its secrets
        </Badge>
      )}
      {steps}
      {!isOnReview && (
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
      <Button variant="quiet" onClick={draft.discardAll}>
        Discard
      </Button>
      {!isOnReview && (
        <ButtonLink variant="primary" href="/review/">
          Review
        </ButtonLink>
      )}
    </aside>
  );
}

/** A text field has an undo of its own. */
function undoByKey(event: KeyboardEvent): void {
  if (event.key.toLowerCase() !== 'z' || !(event.ctrlKey || event.metaKey) || isInTextField(event)) return;
  event.preventDefault();
  if (event.shiftKey) draft.redo();
  else draft.undo();
}
