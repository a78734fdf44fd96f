import type { TraceRequest } from '../request.ts';
import { literalOf, type Term } from './terms.ts';

/** A request that meets all of the terms, if one is found. */
export function exampleRequest(host: string, terms: readonly Term[]): TraceRequest | undefined {
  if (terms.some(({ test }) => test.type === 'regex')) return undefined;
  const sent = (part: Term['part']): [string, string][] =>
    terms.filter((term) => term.part === part).map(({ name, test }) => [name, literalOf(test)]);
  const query = sent('query').map((pair) => pair.join('='));
  const method = sent('method')[0]?.[1];
  return {
    url: `http://${host.replace('*', 'any')}${sent('path')[0]?.[1] || '/'}${query.length > 0 ? `?${query.join('&')}` : ''}`,
    ...(method && { method }),
    headers: Object.fromEntries(sent('header')),
  };
}
