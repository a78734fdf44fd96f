import { RateLimiterMemory, type RateLimiterRes } from 'rate-limiter-flexible';
import { UserError } from '../../../common/errors.ts';
import type { Rate } from '../limits.ts';

/** Counted by each replica for itself. */
export class RateLimit {
  readonly #counts: RateLimiterMemory;
  readonly #rule: string;

  /** `what` is a plural: "requests". */
  constructor({ requests, seconds }: Rate, what: string) {
    this.#counts = new RateLimiterMemory({ points: requests, duration: seconds });
    this.#rule = `At most ${requests} ${what} are taken in ${seconds} seconds.`;
  }

  async spend(key: string): Promise<void> {
    await this.#counts.consume(key).catch(({ msBeforeNext }: RateLimiterRes) => {
      const retryAfterSeconds = Math.max(1, Math.ceil(msBeforeNext / 1000));
      throw new UserError('RATE_LIMITED', `${this.#rule} Try again in ${retryAfterSeconds} s.`, { retryAfterSeconds });
    });
  }

  async refund(key: string): Promise<void> {
    await this.#counts.reward(key);
  }
}
