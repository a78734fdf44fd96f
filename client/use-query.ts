import { useEffect, useRef, useState } from 'react';
import type { AnyVariables, TypedDocumentNode } from 'urql';
import { type ApiError, apiErrorOf, ask, isTransient } from './api';
import type { ViewInput } from './generated/graphql';
import { useConnection } from './session';
import { useView, type ViewOptions } from './view';

const RETRY_MS = 2_000;

export interface QueryResult<Data> {
  /** The last answer, kept while the next is on its way so that nothing flickers. Undefined after an error. */
  readonly data: Data | undefined;
  readonly error: ApiError | undefined;
  /** False while `data` or `error` answers earlier variables. */
  readonly isCurrent: boolean;
  /** True while it is asked again because the source has changed. */
  readonly isRefreshing: boolean;
}

export interface QueryOptions {
  readonly pause?: boolean;
  /** False for an answer that does not depend on the cluster, or that must hold still while the user reads it. */
  readonly live?: boolean;
  /** Asks again at this interval, and after the user's own writes, instead of after each change to the cluster. */
  readonly everyMs?: number;
}

/** A query whose `$view` is filled in. It runs again when the cluster, the draft or the variables change. */
export function useViewQuery<Data, Variables extends { view: ViewInput }>(
  query: TypedDocumentNode<Data, Variables>,
  variables: Omit<Variables, 'view'>,
  options: QueryOptions & ViewOptions = {},
): QueryResult<Data> {
  return useQuery(query, { ...variables, view: useView(options) } as Variables, options);
}

/**
 * One request is in flight at a time, and the next is made from the newest variables when it ends. urql's own hook
 * cancels and restarts instead, which under steady typing or a busy cluster never shows an answer.
 */
export function useQuery<Data, Variables extends AnyVariables>(
  query: TypedDocumentNode<Data, Variables>,
  variables: Variables,
  { pause = false, live = true, everyMs }: QueryOptions = {},
): QueryResult<Data> {
  const announced = useConnection(({ revision, writes }) => (everyMs ? writes : live && revision));
  const asked = JSON.stringify(variables);
  const [answer, setAnswer] = useState<Answer<Data>>();
  const isInFlight = useRef(false);
  const isConnected = useConnection(({ failure }) => !failure);
  const retries = useTicks(answer?.shouldRetry && isConnected ? RETRY_MS : undefined);
  const revision = Number(announced) + useTicks(everyMs) + retries;

  useEffect(() => {
    if (pause || isInFlight.current || (answer?.asked === asked && answer.revision === revision)) return;
    isInFlight.current = true;
    void ask(query, JSON.parse(asked)).then(({ data, error }) => {
      isInFlight.current = false;
      const shouldRetry = error !== undefined && isTransient(error);
      setAnswer({ asked, revision, shouldRetry, data: error ? undefined : data, error: error && apiErrorOf(error) });
    });
  }, [query, asked, revision, pause, answer]);

  if (pause) return { data: undefined, error: undefined, isCurrent: true, isRefreshing: false };
  const isCurrent = answer?.asked === asked;
  return { data: answer?.data, error: answer?.error, isCurrent, isRefreshing: answer?.revision !== revision };
}

/** Counts while the tab is visible, and once when it is shown again. */
function useTicks(everyMs: number | undefined): number {
  const [ticks, setTicks] = useState(0);
  useEffect(() => {
    if (!everyMs) return;
    const tick = (): void => {
      if (!document.hidden) setTicks((count) => count + 1);
    };
    const timer = window.setInterval(tick, everyMs);
    document.addEventListener('visibilitychange', tick);
    return () => {
      window.clearInterval(timer);
      document.removeEventListener('visibilitychange', tick);
    };
  }, [everyMs]);
  return ticks;
}

interface Answer<Data> extends Pick<QueryResult<Data>, 'data' | 'error'> {
  readonly asked: string;
  readonly revision: number;
  readonly shouldRetry: boolean;
}
