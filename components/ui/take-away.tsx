import { Check, Copy, Download } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { IconButton } from './button';

const CONFIRMATION_MS = 1_500;

export function CopyButton({ text, label = 'Copy' }: { text: string; label?: string }): ReactNode {
  const [isCopied, setCopied] = useState(false);
  const copy = async (): Promise<void> => {
    await navigator.clipboard.writeText(text);
    setCopied(true);
    window.setTimeout(() => setCopied(false), CONFIRMATION_MS);
  };
  return <IconButton label={isCopied ? 'Copied' : label} icon={isCopied ? Check : Copy} onClick={copy} />;
}

export function DownloadButton({ text, fileName }: { text: string; fileName: string }): ReactNode {
  return <IconButton label={`Download ${fileName}`} icon={Download} onClick={() => download(fileName, text)} />;
}

export function download(fileName: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: fileName }).click();
  URL.revokeObjectURL(href);
}
