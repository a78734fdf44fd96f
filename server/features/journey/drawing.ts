import type { ObjectRef } from '../../../common/object.ts';
import type { Status } from '../workloads/graph/status.ts';

export const STAGES = [
  'CLIENT',
  'PEER',
  'SPEAKER',
  'GATEWAY',
  'RULE',
  'SERVICE',
  'WORKLOAD',
  'PODS',
  'ANSWER',
] as const;
export type Stage = (typeof STAGES)[number];

export interface Stop {
  readonly id: string;
  readonly stage: Stage;
  readonly kind: string;
  readonly name: string;
  readonly detail?: string | undefined;
  readonly status?: Status | undefined;
  /** The object that it stands for, and the field in it. */
  readonly object?: ObjectRef | undefined;
  readonly path?: string | undefined;
  /** Nothing is there: it marks the place where the journey breaks off. */
  readonly absent?: boolean;
}

export const LEG_STATES = ['OK', 'BROKEN', 'UNKNOWN'] as const;

export interface Leg {
  readonly from: string;
  readonly to: string;
  readonly state: (typeof LEG_STATES)[number];
  /** Why it exists, or why it is broken. */
  readonly reason: string;
  /** The share of all requests that take it, where they are split. */
  readonly percent?: number | undefined;
}

/** Collects a journey in the order in which a request meets its parts. Shares that meet again use the same stops. */
export class Drawing {
  readonly #stops = new Map<string, Stop>();
  readonly #legs = new Map<string, Leg>();

  get stops(): Stop[] {
    return [...this.#stops.values()];
  }

  get legs(): Leg[] {
    return [...this.#legs.values()];
  }

  /** Returns its id. */
  add(stop: Stop): string {
    if (!this.#stops.has(stop.id)) this.#stops.set(stop.id, stop);
    return stop.id;
  }

  join(
    from: string,
    to: string,
    reason: string,
    { state = 'OK', percent }: Partial<Pick<Leg, 'state' | 'percent'>> = {},
  ): void {
    const key = JSON.stringify([from, to]);
    const earlier = this.#legs.get(key);
    const total = percent === undefined ? undefined : percent + (earlier?.percent ?? 0);
    this.#legs.set(key, { from, to, state, reason, ...earlier, percent: total });
  }

  /** Ends a branch at a stop that says what is wanting. */
  breakOff(
    from: string,
    stop: Pick<Stop, 'stage' | 'kind' | 'name'>,
    reason: string,
    leg: Pick<Leg, 'state' | 'percent'>,
  ): void {
    this.join(from, this.add({ ...stop, id: `${from} > ${stop.name}`, absent: true }), reason, leg);
  }
}
