// What one request, or one user, may ask of the server. docs/security.md lists these with the model's own limits.

export const MAX_BODY_BYTES = 16 * 2 ** 20;

/** For each side of a comparison, which is not paced and so holds up other requests. */
export const MAX_SIDE = { bytes: 4 * 2 ** 20, files: 2_000, objects: 2_000 } as const;

export const MAX_QUERY_TOKENS = 10_000;
export const MAX_QUERY_DEPTH = 20;
/** As written, with each fragment counted wherever it is spread. */
export const MAX_QUERY_FIELDS = 3_000;
/** Each of these may read a draft or make a plan. */
export const MAX_ROOT_FIELDS = 20;
/** About one for each field in the answer. */
export const MAX_QUERY_COST = 300_000;

export const MAX_STREAMS_PER_USER = 100;
export const MAX_STREAMS = 2_000;

export interface Rate {
  readonly requests: number;
  readonly seconds: number;
}

export const USER_RATE: Rate = { requests: 600, seconds: 10 };
/** For each client address. */
export const FAILED_LOGIN_RATE: Rate = { requests: 30, seconds: 60 };
