import type { ObjectRef } from '../../../common/object.ts';
import type { Leg } from '../journey/drawing.ts';
import type { TraceRequest } from '../routes/request.ts';
import type { Status } from '../workloads/graph/status.ts';

/** From left to right. A picture has some of them, and its links join neighbouring ones. */
export const COLUMNS = ['NODES', 'PEER', 'ENTRY_POINT', 'HOST', 'RULE', 'BACKEND', 'WORKLOAD', 'NAMESPACE'] as const;

export type Column = (typeof COLUMNS)[number];

export type Change = 'ADDED' | 'REMOVED' | 'CHANGED';

export interface Example {
  readonly request: TraceRequest;
  /** What becomes of it, as a sentence. */
  readonly summary: string;
}

export interface Card {
  readonly id: string;
  readonly column: Column;
  readonly kind: string;
  readonly name: string;
  readonly detail?: string | undefined;
  readonly status?: Status | undefined;
  /** What is wrong with it, or what the change does to it. */
  readonly note?: string | undefined;
  readonly change?: Change | undefined;
  readonly object?: ObjectRef | undefined;
  readonly path?: string | undefined;
  /** Nothing is there. */
  readonly absent?: boolean | undefined;
  /** Set where it stands for several things. */
  readonly count?: number | undefined;
  /** For such a card: the text that their names share. */
  readonly search?: string | undefined;
  readonly examples?: readonly Example[] | undefined;
}

export interface Link extends Leg {
  readonly change?: Change | undefined;
  /** A few words that `change` and `state` do not say, such as `90% → 75%`. */
  readonly label?: string | undefined;
}

export interface Figure {
  readonly cards: readonly Card[];
  readonly links: readonly Link[];
}

export interface Picture extends Figure {
  readonly title: string;
  /** A sentence on what was left out for want of room. */
  readonly omitted?: string | undefined;
}

export const NO_FIGURE: Figure = { cards: [], links: [] };

export function keyOfLink({ from, to }: Link): string {
  return JSON.stringify([from, to]);
}
