import { type ApiError, abandonQueries, apiErrorOf, ask } from './api';
import { graphql } from './generated';
import type { SourceQuery } from './generated/graphql';
import { checkLogin } from './login';
import { refreshQueries, useConnection, useTab } from './session';

graphql(`
  fragment SourceFields on Source {
    type name address user readOnly defaultNamespace isExample phase message staleSince
    kinds { kind coverage }
  }
`);

const Heartbeat = graphql(`
  query Source($context: String) { contexts source(context: $context) { revision ...SourceFields } }
`);

const HEARTBEAT_MS = 1_000;
const FIRST_SYNC_HEARTBEAT_MS = 250;
const OVERDUE_MS = 4_000;
/** Much later than overdue, since the server may only be busy with one of this tab's own questions. */
const GIVE_UP_MS = 20_000;
/** Replicas each name their own revisions, and a load balancer may alternate between them. */
const REMEMBERED_REVISIONS = 32;

const OVERDUE: ApiError = { code: 'OVERDUE', message: 'The Signalbox server does not answer.', problems: [] };

/**
 * Keeps `useConnection` current for one context, through restarts of the server. Returns the way to stop.
 *
 * It polls instead of subscribing: a browser has six HTTP/1.1 connections to a host for all its tabs, so a stream in
 * each would leave none for clicks. And only an answer shows that the server has not hung.
 */
export function connect(context: string | null): () => void {
  let isStopped = false;
  let revisions: readonly string[] = [];

  async function beat(): Promise<void> {
    const overdue = window.setTimeout(() => isStopped || useConnection.setState({ failure: OVERDUE }), OVERDUE_MS);
    const giveUp = window.setTimeout(abandonQueries, GIVE_UP_MS);
    const { data, error } = await ask(Heartbeat, { context });
    window.clearTimeout(overdue);
    window.clearTimeout(giveUp);
    if (isStopped) return;
    if (error) fail(apiErrorOf(error));
    else if (data) hear(data);
  }

  function fail(failure: ApiError): void {
    if (failure.code === 'NOT_FOUND' && context !== null) useTab.setState({ context: null });
    else useConnection.setState({ failure });
  }

  function hear({ contexts, source: { revision, ...source } }: SourceQuery): void {
    if (context === null && contexts.length > 0) {
      // Pinned, so that a server restarted with another default cannot move this tab to another cluster.
      useTab.setState({ context: source.name });
      return;
    }
    const known = useConnection.getState();
    if (known.source && known.source.user !== source.user) {
      // Someone else has logged in from another tab. Nothing of the last user may stay in this one.
      isStopped = true;
      window.location.reload();
      return;
    }
    // A page that was opened during the failure could not learn who is logged in.
    if (known.failure) void checkLogin();
    const isSame = JSON.stringify([source, contexts]) === JSON.stringify([known.source, known.contexts]);
    if (!isSame) useConnection.setState({ source, contexts });
    if (known.failure || known.isPaused) useConnection.setState({ failure: undefined, isPaused: false });
    if (revisions.includes(revision)) return;
    revisions = [revision, ...revisions].slice(0, REMEMBERED_REVISIONS);
    refreshQueries();
  }

  // One loop with one request at a time, so that nothing can pile up.
  async function keepBeating(): Promise<void> {
    while (!isStopped) {
      if (document.hidden && isSynced()) useConnection.setState({ isPaused: true });
      else await beat();
      await rest(useConnection.getState().source?.phase === 'LOADING' ? FIRST_SYNC_HEARTBEAT_MS : HEARTBEAT_MS);
    }
  }

  useConnection.setState({ source: undefined, failure: undefined, isPaused: false });
  void keepBeating();
  return () => {
    isStopped = true;
  };
}

/** A tab that is opened in the background goes on until it has a page to show. */
function isSynced(): boolean {
  const { source } = useConnection.getState();
  return source !== undefined && source.phase !== 'LOADING';
}

/** Ends early when the tab is hidden or shown. */
function rest(ms: number): Promise<void> {
  return new Promise((resolve) => {
    const end = (): void => {
      window.clearTimeout(timer);
      document.removeEventListener('visibilitychange', end);
      resolve();
    };
    const timer = window.setTimeout(end, ms);
    document.addEventListener('visibilitychange', end);
  });
}
