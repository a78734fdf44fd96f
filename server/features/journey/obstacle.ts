import type { DeliveryReason } from '../routes/table/types.ts';
import type { Leg } from './drawing.ts';

export type Obstacle = Pick<Leg, 'state' | 'reason'>;

/** How a leg is drawn, given what stands before each sort of pod that it leads to. It is broken if any sort is blocked. */
export function obstacleAmong(ways: readonly (readonly DeliveryReason[])[]): Obstacle | undefined {
  const first = (status: DeliveryReason['status']): string | undefined =>
    ways.flat().find((it) => it.status === status)?.message;
  const [blocked, unknown] = [first('BLOCKED'), first('UNKNOWN')];
  if (blocked) return { state: 'BROKEN', reason: blocked };
  return unknown ? { state: 'UNKNOWN', reason: unknown } : undefined;
}
