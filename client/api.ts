import {
  type AnyVariables,
  Client,
  type CombinedError,
  fetchExchange,
  type OperationResult,
  type TypedDocumentNode,
} from 'urql';
import { fetchLoggedIn } from './login';

// No cache: every answer depends on the live state and the draft, and is asked for again when either changes.
export const api = new Client({
  url: '/graphql',
  exchanges: [fetchExchange],
  fetch: fetchLoggedIn,
  // Apollo refuses a plain GET as possible request forgery.
  preferGetMethod: false,
});

let underWay = new AbortController();

/** A query that `abandonQueries` can end. It then fails as OFFLINE. */
export function ask<Data, Variables extends AnyVariables>(
  query: TypedDocumentNode<Data, Variables>,
  variables: Variables,
): Promise<OperationResult<Data, Variables>> {
  const { signal } = underWay;
  return api.query(query, variables, { fetch: (url, init) => fetchLoggedIn(url, { ...init, signal }) }).toPromise();
}

/** A request on a connection that has died silently would wait for many minutes, and keep others waiting. */
export function abandonQueries(): void {
  underWay.abort(new Error('The server did not answer in time.'));
  underWay = new AbortController();
}

export interface ApiError {
  /** One of the API's stable codes, or OFFLINE or OVERDUE. */
  readonly code: string;
  readonly message: string;
  /** For input that could not be read. */
  readonly problems: readonly {
    readonly message: string;
    readonly location?: { readonly file: string; readonly line: number; readonly column: number };
  }[];
}

export function apiErrorOf({ graphQLErrors: [first], response }: CombinedError): ApiError {
  if (!first) {
    const message = response ? `The server answered ${response.status}.` : 'The Signalbox server cannot be reached.';
    return { code: 'OFFLINE', message, problems: [] };
  }
  const { code, problems = [] } = first.extensions;
  return { code: `${code}`, message: first.message, problems: problems as ApiError['problems'] };
}

/** Whether the same question may get an answer later, with no change to the question or to the cluster's objects. */
export function isTransient(error: CombinedError): boolean {
  const { code } = apiErrorOf(error);
  const status = error.response?.status ?? 0;
  // Any other refusal by a proxy, such as of a body that is too large, would only be repeated.
  if (code === 'OFFLINE') return status < 400 || status === 429 || status >= 500;
  return code === 'UNAVAILABLE' || code === 'RATE_LIMITED';
}
