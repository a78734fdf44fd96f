import { z } from 'zod';
import { UserError } from '../../common/errors.ts';

export const MAX_PAGE_SIZE = 500;

export interface Page<Item> {
  readonly items: readonly Item[];
  readonly totalCount: number;
  readonly nextCursor: string | null;
}

export interface PageRequest {
  /** Without it, all that remain. GraphQL always gives it. */
  readonly first?: number | null;
  readonly after?: string | null;
}

/** A cursor is a position, since any replica must be able to serve the next page. */
export function pageOf<Item>(all: readonly Item[], { first, after }: PageRequest): Page<Item> {
  if (typeof first === 'number' && (first < 0 || first > MAX_PAGE_SIZE)) {
    throw new UserError('BAD_INPUT', `"first" must be between 0 and ${MAX_PAGE_SIZE}, not ${first}.`);
  }
  if (after && !/^\d{1,9}$/.test(after)) throw new UserError('BAD_INPUT', '"after" must be the nextCursor of a page.');
  const start = Number(after ?? 0);
  const end = start + (first ?? all.length);
  return { items: all.slice(start, end), totalCount: all.length, nextCursor: end < all.length ? `${end}` : null };
}

/** The members of a REST body that ask for a page. */
export const pageRequestShape = {
  first: z.int().nullish().describe(`The size of the page, at most ${MAX_PAGE_SIZE}. Without it, all that remain.`),
  after: z.string().nullish().describe('The nextCursor of the page before.'),
};

export const pageShape = { totalCount: z.int(), nextCursor: z.string().nullable().describe('Null on the last page.') };
