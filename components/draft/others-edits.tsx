import dynamic from 'next/dynamic';
import { usePathname } from 'next/navigation';
import type { ReactNode } from 'react';
import { useAttempt } from '@/client/apply-attempt';
import { useDraft } from '@/client/draft';
import { dismissMerges, useDraftSync, useOverlaps } from '@/client/draft-sync';
import { refName } from '@/client/refs';
import { keyOfRef, kindLabel } from '@/common/object';
import { listed } from '@/common/text';
import { Button } from '@/components/ui/button';
import { Notice } from '@/components/ui/states';

const OverlapChoice = dynamic(async () => (await import('./overlap-choice')).OverlapChoice, { ssr: false });

const FIELDS_NAMED = 4;

/** Above every page: what others have changed in the draft's objects, and where that needs a choice. */
export function OthersEdits(): ReactNode {
  useDraftSync();
  const overlapped = useOverlaps();
  const merged = useDraft((state) => state.entries).filter((entry) => entry.merged?.length);
  // What changes while the user's own apply is under way is most likely that apply.
  const isOnReview = usePathname() === '/review/';
  const isOwn = useAttempt(({ attempt }) => attempt !== undefined) && isOnReview;
  const showsMerged = merged.length > 0 && !isOwn;
  if (overlapped.length === 0 && !showsMerged) return null;
  return (
    <section
      aria-label="Others' edits"
      className="flex max-h-[45dvh] shrink-0 flex-col gap-2 overflow-y-auto border-b px-6 py-3"
    >
      {overlapped.map((entry) => (
        <OverlapChoice key={`${keyOfRef(entry.ref)} ${entry.stored.version}`} entry={entry} />
      ))}
      {showsMerged && (
        <Notice
          title="Changed since you began editing, and merged into your draft"
          action={
            <Button small onClick={dismissMerges}>
              Dismiss
            </Button>
          }
        >
          {merged
            .map(({ ref, merged = [] }) => `${kindLabel(ref)} ${refName(ref)}: ${listed(merged, 'and', FIELDS_NAMED)}`)
            .join('\n')}
        </Notice>
      )}
    </section>
  );
}
