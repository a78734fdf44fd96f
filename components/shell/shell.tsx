'use client';

import { type ReactNode, Suspense, useEffect } from 'react';
import { connect } from '@/client/connect';
import { draft, useDraft } from '@/client/draft';
import type { SourceFieldsFragment } from '@/client/generated/graphql';
import { useConnection, useTab } from '@/client/session';
import { UnfinishedBanner } from '@/components/changes/unfinished-banner';
import { BringManifests } from '@/components/draft/bring-manifests';
import { DraftBar } from '@/components/draft/draft-bar';
import { OthersEdits } from '@/components/draft/others-edits';
import { LogOut } from '@/components/login/log-out';
import { LoginGate } from '@/components/login/login-gate';
import { LoginWarning } from '@/components/login/login-warning';
import { Search } from '@/components/search/search';
import { Loading } from '@/components/ui/states';
import { Navigation } from './navigation';
import { SourcePicker } from './source-picker';
import { FirstSync, StaleBanner } from './sync-state';

export function Shell({ children }: { children: ReactNode }): ReactNode {
  return (
    <LoginGate>
      <Frame>{children}</Frame>
    </LoginGate>
  );
}

/** The frame around every page. A page is drawn once its cluster or folder has been read. */
function Frame({ children }: { children: ReactNode }): ReactNode {
  const context = useTab((tab) => tab.context);
  const source = useConnection((connection) => connection.source);
  const hasDraftOpen = useDraft(({ storageKey }) => storageKey !== undefined);
  const owner = source && draftOwner(source);
  useEffect(() => connect(context), [context]);
  useEffect(() => (owner ? draft.open(owner) : undefined), [owner]);

  const isReady = hasDraftOpen && (source?.phase === 'LIVE' || source?.phase === 'STALE');
  return (
    <div className="grid h-dvh min-w-240 grid-cols-[11.5rem_minmax(0,1fr)]">
      <Navigation />
      <div className="flex min-h-0 flex-col">
        <header className="flex h-12 shrink-0 items-center gap-4 border-b bg-surface px-6">
          <div className="mr-auto">{isReady && <Search />}</div>
          {isReady && <BringManifests />}
          <SourcePicker />
          <LogOut />
        </header>
        <LoginWarning />
        {isReady && <StaleBanner />}
        {isReady && <UnfinishedBanner />}
        {isReady && <OthersEdits />}
        <main key={owner} className="relative min-h-0 grow overflow-y-auto">
          {isReady ? <Suspense fallback={<Loading />}>{children}</Suspense> : <FirstSync />}
        </main>
        {isReady && <DraftBar />}
      </div>
    </div>
  );
}

function draftOwner({ type, address, name, user }: SourceFieldsFragment): string {
  return JSON.stringify([type, address, name, user]);
}
