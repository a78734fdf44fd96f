import { createClient } from 'graphql-sse';
import { Client, type CombinedError, fetchExchange } from 'urql';
import { fetchLoggedIn } from './login';

export const streams = createClient({ url: '/graphql/stream', retryAttempts: 0, fetchFn: fetchLoggedIn });

// No cache: every answer depends on the live state and the draft, and is asked for again when either changes.
export const api = new Client({
  url: '/graphql',
  exchanges: [fetchExchange],
  fetch: fetchLoggedIn,
  // Apollo refuses a plain GET as possible request forgery.
  preferGetMethod: false,
});

export interface ApiError {
  /** One of the API's stable codes, or OFFLINE. */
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
