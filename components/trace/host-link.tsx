import type { ReactNode } from 'react';
import { hrefWith } from '@/client/refs';
import { TextLink } from '@/components/ui/text';

/** A host or wildcard, as a link to the trace of a request for it. */
export function HostLink({ host }: { host: string }): ReactNode {
  return (
    <TextLink className="wrap-anywhere" href={hrefWith('/trace/', { url: `http://${host.replace('*', 'any')}/` })}>
      {host}
    </TextLink>
  );
}
