import { FilePlus2 } from 'lucide-react';
import dynamic from 'next/dynamic';
import { type ReactNode, useEffect } from 'react';
import { Button } from '@/components/ui/button';
import { isInTextField } from '@/components/ui/text-field';
import { openManifests, PASTED, useManifests } from './manifests-state';

const ManifestsDialog = dynamic(async () => (await import('./manifests-dialog')).ManifestsDialog, { ssr: false });

/** Takes manifests that are pasted or dropped anywhere on the page, and opens the dialog for them. */
export function BringManifests(): ReactNode {
  const shown = useManifests((state) => state.shown);
  useEffect(() => {
    const listening = new AbortController();
    // Before Monaco, which would write a dropped file's name into its text.
    const options = { signal: listening.signal, capture: true };
    window.addEventListener('paste', onPaste, options);
    window.addEventListener('dragover', claimFiles, options);
    window.addEventListener('drop', onDrop, options);
    return () => listening.abort();
  }, []);
  return (
    <>
      <Button small icon={FilePlus2} onClick={() => openManifests(PASTED)}>
        Add manifests
      </Button>
      {shown && <ManifestsDialog name={shown} />}
    </>
  );
}

function onPaste(event: ClipboardEvent): void {
  if (isInTextField(event)) return;
  const files = [...(event.clipboardData?.files ?? [])];
  const text = event.clipboardData?.getData('text/plain') ?? '';
  // Whatever else is on the clipboard was not meant for the server.
  if (/\b(apiVersion|kind)["']?\s*:/.test(text))
    void import('./add-manifests').then(({ addPasted }) => addPasted(text));
  else if (files.length > 0) void import('./add-manifests').then(({ addFiles }) => addFiles(files));
}

function claimFiles(event: DragEvent): boolean {
  if (!event.dataTransfer?.types.includes('Files')) return false;
  event.preventDefault();
  event.stopPropagation();
  return true;
}

function onDrop(event: DragEvent): void {
  const files = [...(event.dataTransfer?.files ?? [])];
  if (claimFiles(event)) void import('./add-manifests').then(({ addFiles }) => addFiles(files));
}
