import { Pencil, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { draft, useDraft } from '@/client/draft';
import { editorHref, refName } from '@/client/refs';
import { keyOfRef, kindLabel } from '@/common/object';
import { addedEntries, MergeChoice } from '@/components/draft/merge-choice';
import { Badge } from '@/components/ui/badge';
import { ButtonLink, IconButton } from '@/components/ui/button';
import { Card } from '@/components/ui/page';
import { Name } from '@/components/ui/text';

export function DraftEntries(): ReactNode {
  const entries = useDraft((state) => state.entries);
  return (
    <Card flush title="In your draft">
      {addedEntries(entries).length > 0 && (
        <div className="border-b px-4 py-3 empty:hidden">
          <MergeChoice />
        </div>
      )}
      <ul className="divide-y">
        {entries.map(({ ref, manifest }) => (
          <li key={keyOfRef(ref)} className="flex items-center gap-1 py-2 pr-2 pl-4">
            <span className="flex min-w-0 grow flex-col">
              <span className="truncate text-muted text-xs">{kindLabel(ref)}</span>
              <span className="truncate">
                <Name>{refName(ref)}</Name>
              </span>
            </span>
            {manifest === null ? (
              <Badge tone="error">Delete</Badge>
            ) : (
              <ButtonLink
                small
                variant="quiet"
                icon={Pencil}
                href={editorHref(ref)}
                aria-label={`Edit ${kindLabel(ref)} ${ref.name}`}
              />
            )}
            <IconButton
              label={`Take ${kindLabel(ref)} ${ref.name} out of the draft`}
              icon={X}
              onClick={() => draft.revert(ref)}
            />
          </li>
        ))}
      </ul>
    </Card>
  );
}
