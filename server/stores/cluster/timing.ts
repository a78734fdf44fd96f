import { setTimeout as sleep } from 'node:timers/promises';

/** In milliseconds. Tests shorten these. */
export interface Timing {
  /** Changes are gathered for this long into one new Snapshot. */
  readonly batch: number;
  /** How often the server is asked what it serves, which also shows that it is alive, and how long it may take. */
  readonly heartbeat: number;
  readonly heartbeatTimeout: number;
  /** A watch is authorised only when it opens, so this bounds how long a revoked right lasts. */
  readonly watch: number;
  /** How often what was forbidden is tried again. */
  readonly forbiddenRetry: number;
  readonly maxBackoff: number;
  /** How long a login's token and rights are trusted before the server is asked again. */
  readonly review: number;
}

export const DEFAULT_TIMING: Timing = {
  batch: 100,
  heartbeat: 10_000,
  heartbeatTimeout: 15_000,
  watch: 50_000,
  forbiddenRetry: 30_000,
  maxBackoff: 15_000,
  review: 20_000,
};

const FIRST_BACKOFF_MS = 200;

/** Doubles with each failure, and is spread so that many watches do not return at once. */
export function backoff(failures: number, { maxBackoff }: Timing): number {
  return spread(Math.min(FIRST_BACKOFF_MS * 2 ** failures, maxBackoff));
}

/** A random 60% to 100% of a delay. */
export function spread(milliseconds: number): number {
  return milliseconds * (0.6 + 0.4 * Math.random());
}

/** Ends early, and quietly, when the signal is aborted. */
export async function pause(milliseconds: number, signal: AbortSignal): Promise<void> {
  await sleep(milliseconds, undefined, { signal }).catch(() => {});
}
