import { useEffect } from 'react';
import type { Ref } from '@/client/refs';
import { changeUrl } from '@/client/use-url-state';

/** Names a new object in the page's address for as long as it is in the draft, so that a reload finds it there. */
export function useAddressOfNew(
  { ref: { name, namespace }, isInDraft }: { ref: Ref; isInDraft: boolean },
  isStored: boolean,
): void {
  useEffect(() => {
    if (!isStored) changeUrl(isInDraft ? { name, namespace } : { name: null });
  }, [name, namespace, isInDraft, isStored]);
}
