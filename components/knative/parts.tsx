import type { ReactNode } from 'react';
import { hrefWith, type Ref } from '@/client/refs';
import { Badge, Status } from '@/components/ui/badge';
import { TextLink } from '@/components/ui/text';

export const KNATIVE_PATH = '/routes/knative/';

export function knativeServiceHref({ namespace, name }: Pick<Ref, 'namespace' | 'name'>): string {
  return hrefWith(KNATIVE_PATH, { namespace, name });
}

export function Readiness({ ready }: { ready: boolean | null | undefined }): ReactNode {
  if (ready === true) return <Status tone="ok">Ready</Status>;
  return ready === false ? <Status tone="error">Not ready</Status> : <Status>No status</Status>;
}

/** Leads to the trace of that URL, since the browser may not be able to reach it. */
export function Url({ url, isPublic = true }: { url: string; isPublic?: boolean }): ReactNode {
  const host = url.replace(/^http:\/\//, '');
  return (
    <span className="inline-flex flex-wrap items-center gap-x-2">
      <TextLink href={hrefWith('/trace/', { url: `${url}/` })} title="Trace a request" className="wrap-anywhere">
        {host}
      </TextLink>
      {!isPublic && <Badge>cluster-local</Badge>}
    </span>
  );
}
