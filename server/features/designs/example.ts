import { Budget } from '../../model/budget.ts';
import { RequestSpace } from '../routes/request-space/request-space.ts';
import type { Term } from './terms.ts';

const STEPS = 20_000;

/** Looks for a request to the host that meets all of the terms, none of which is negated. */
export function findRequest(host: string, terms: readonly Term[]): ReturnType<RequestSpace['find']> {
  const conditions = terms.map(({ part, name, test }) => ({
    part,
    name: part === 'header' ? name.toLowerCase() : name,
    test,
  }));
  const place = { scheme: 'http', port: 80, host: host.replace('*', 'any') } as const;
  return new RequestSpace([{ conditions }], place, new Budget(STEPS)).find([{ conditions }], []);
}
