import { Unplug } from 'lucide-react';
import type { ReactNode } from 'react';
import { useConnection } from '@/client/session';
import { Empty, Loading, Notice } from '@/components/ui/states';

/** Stands in for the page until the first sync is done. */
export function FirstSync(): ReactNode {
  const { source, failure } = useConnection();
  if (failure || source?.phase === 'FAILED') {
    return (
      <Empty icon={Unplug} title={source && !failure ? `${source.name} cannot be reached` : 'No connection'}>
        {failure?.message ?? source?.message} Signalbox keeps trying.
      </Empty>
    );
  }
  const loading = source?.kinds.filter(({ coverage }) => coverage === 'LOADING') ?? [];
  if (!source || loading.length === 0) return <Loading />;
  const done = source.kinds.length - loading.length;
  return (
    <div role="status" className="mx-auto flex w-96 flex-col gap-2 py-24">
      <p className="font-medium">{`Reading ${source.name}: ${done} of ${source.kinds.length} kinds`}</p>
      <progress aria-label="First sync" className="h-2 w-full accent-accent" value={done} max={source.kinds.length} />
      <p className="truncate text-muted">Waiting for {loading.map(({ kind }) => kind.split('.')[0]).join(', ')}</p>
    </div>
  );
}

/** Old state must never pass for live. */
export function StaleBanner(): ReactNode {
  const { source, failure } = useConnection();
  if (!failure && source?.phase !== 'STALE') return null;
  const since = !failure && source?.staleSince ? ` since ${new Date(source.staleSince).toLocaleTimeString()}` : '';
  return (
    <aside aria-label="Connection" className="px-6 pt-4">
      <Notice tone="warning" title={`This view has not been updated${since}`}>
        {failure?.message ?? source?.message} Signalbox keeps trying.
      </Notice>
    </aside>
  );
}
