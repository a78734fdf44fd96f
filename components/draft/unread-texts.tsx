import type { ReactNode } from 'react';
import { draft, useDraft } from '@/client/draft';
import { editorHref, refName } from '@/client/refs';
import { kindLabel } from '@/common/object';
import { Button, ButtonLink } from '@/components/ui/button';
import { Notice } from '@/components/ui/states';
import { openManifests } from './manifests-state';

/** The texts that are kept but have no part in the plan, each with the way back to it. */
export function UnreadTexts(): ReactNode {
  return useDraft((state) => state.unread).map(({ name, ref }) => (
    <Notice
      key={name}
      tone="warning"
      action={
        <>
          {ref ? (
            <ButtonLink small href={editorHref(ref)}>
              Open it
            </ButtonLink>
          ) : (
            <Button small onClick={() => openManifests(name)}>
              Open it
            </Button>
          )}
          <Button small variant="quiet" onClick={() => draft.dropUnread(name)}>
            Drop it
          </Button>
        </>
      }
    >
      {`${ref ? `Your latest text of ${kindLabel(ref)} ${refName(ref)}` : name} cannot be read yet. It is kept, and would not be applied.`}
    </Notice>
  ));
}
