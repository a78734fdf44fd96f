import { print } from 'graphql';
import { api, apiErrorOf, streams } from './api';
import { graphql } from './generated';
import type { ChangesSubscription, SourceFieldsFragment } from './generated/graphql';
import { refreshQueries, useConnection, useTab } from './session';

graphql(`
  fragment SourceFields on Source {
    type name address user readOnly defaultNamespace isExample phase message staleSince
    kinds { kind coverage }
  }
`);

const SourceQuery = graphql(`
  query Source($context: String) { contexts source(context: $context) { ...SourceFields } }
`);

const Changes = graphql(`
  subscription Changes($context: String) { changes(context: $context) { ...SourceFields } }
`);

const RETRY_MS = 2_000;
/** Live changes are batched, so that a busy cluster cannot keep the tab busy. */
const REFRESH_MS = 400;

/** Keeps `useConnection` current for one context, through restarts of the server. Returns the way to stop. */
export function connect(context: string | null): () => void {
  let stopListening = (): void => {};
  let retry: number | undefined;
  let refresh: number | undefined;

  function disconnect(): void {
    stopListening();
    window.clearTimeout(retry);
  }

  function fail(failure: string): void {
    useConnection.setState({ failure });
    window.clearTimeout(retry);
    retry = window.setTimeout(start, RETRY_MS);
  }

  function start(): void {
    disconnect();
    // A browser allows six connections to one host, which the streams of hidden tabs would use up.
    if (document.hidden && useConnection.getState().source) return;
    stopListening = api.query(SourceQuery, { context }).subscribe(({ data, error }) => {
      const failure = error && apiErrorOf(error);
      if (failure?.code === 'NOT_FOUND') useTab.setState({ context: null });
      else if (!data) fail(failure?.message ?? 'The server gave no answer.');
      // Pinned, so that a server restarted with another default cannot move this tab to another cluster.
      else if (context === null && data.contexts.length > 0) useTab.setState({ context: data.source.name });
      else {
        useConnection.setState({ source: data.source, contexts: data.contexts, failure: undefined });
        listen();
      }
    }).unsubscribe;
  }

  function listen(): void {
    let isStopped = false;
    const lost = (): void => {
      if (!isStopped) fail('The connection to the Signalbox server was lost.');
    };
    const stop = streams.subscribe<ChangesSubscription>(
      { query: print(Changes), variables: { context } },
      { next: ({ data }) => data && announce(data.changes), error: lost, complete: lost },
    );
    stopListening = (): void => {
      isStopped = true;
      stop();
    };
  }

  function announce(source: SourceFieldsFragment): void {
    useConnection.setState({ source });
    refresh ??= window.setTimeout(() => {
      refresh = undefined;
      refreshQueries();
    }, REFRESH_MS);
  }

  useConnection.setState({ source: undefined, failure: undefined });
  start();
  document.addEventListener('visibilitychange', start);
  return () => {
    document.removeEventListener('visibilitychange', start);
    window.clearTimeout(refresh);
    disconnect();
  };
}
