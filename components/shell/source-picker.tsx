import { Folder, Server } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ApiError } from '@/client/api';
import type { SyncPhase } from '@/client/generated/graphql';
import { useConnection, useTab } from '@/client/session';
import { Badge, Status } from '@/components/ui/badge';
import { Select } from '@/components/ui/fields';
import type { Tone } from '@/components/ui/tone';

const PHASES: Readonly<Record<SyncPhase, readonly [Tone, string]>> = {
  LOADING: ['neutral', 'Syncing'],
  LIVE: ['ok', 'Live'],
  STALE: ['warning', 'Stale'],
  FAILED: ['error', 'Unreachable'],
};

function describeFailure({ code }: ApiError): readonly [Tone, string] {
  if (code === 'OVERDUE') return ['warning', 'Not answering'];
  // The server is there, but its cluster is not.
  return code === 'UNAVAILABLE' ? PHASES.FAILED : ['error', 'Offline'];
}

/** Always says which cluster or folder is shown, and whether the view is live. */
export function SourcePicker(): ReactNode {
  const { source, contexts, failure, isPaused } = useConnection();
  const context = useTab((tab) => tab.context);
  const isFolder = source?.type === 'FOLDER';
  // Only a repository's folder has contexts: its environments.
  const folderWord = contexts.length > 0 ? 'Environment' : 'Folder';
  const Icon = isFolder ? Folder : Server;
  const phase = source && !isPaused ? source.phase : 'LOADING';
  const [tone, word] = failure ? describeFailure(failure) : PHASES[phase];
  if (!source && contexts.length === 0) return null;
  return (
    <section aria-label="Source" className="flex min-w-0 items-center gap-3">
      <span title={source?.address} className="flex min-w-0 items-center gap-1.5">
        <Icon aria-hidden className="size-4 shrink-0 text-muted" />
        <span className="text-muted">{isFolder ? folderWord : 'Cluster'}</span>{' '}
        {contexts.length > 1 ? (
          <Select
            aria-label={isFolder ? 'Environment' : 'Context'}
            className="max-w-72"
            value={context ?? ''}
            choices={contexts}
            onChange={(next) => useTab.setState({ context: next })}
          />
        ) : (
          <span className="truncate font-medium">{source?.name}</span>
        )}
      </span>
      {source?.isExample && (
        <Badge tone="accent" title="A copy of the bundled example. No cluster is touched.">
          Example
        </Badge>
      )}
      {source?.user && <span className="max-w-48 truncate text-muted">as {source.user}</span>}
      {source?.readOnly && <Badge title={source.readOnly}>Read-only</Badge>}
      <Status tone={tone}>{word}</Status>
    </section>
  );
}
