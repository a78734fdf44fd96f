import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import { lacksEndpoints } from '../table/backing.ts';
import type { Action, Destination } from '../table/types.ts';
import { resolveBackend } from './backends.ts';

/** Where an action sends requests, given which of its backends have endpoints now. */
export function destinationsInForce(snapshot: Snapshot, action: Action): readonly Destination[] {
  if (action.type !== 'forward') return [];
  const { destinations, fallback } = action;
  if (!fallback) return destinations;
  const { main, standIn } = fallback;
  if (!hasEndpoints(snapshot, main)) return [standIn && hasEndpoints(snapshot, standIn) ? standIn : main];
  return destinations.every((it) => it.weight === 0 || hasEndpoints(snapshot, it)) ? destinations : [main];
}

function hasEndpoints(snapshot: Snapshot, destination: Destination): boolean {
  const resolution = resolveBackend(snapshot, destination, { port: undefined });
  if (resolution.state !== 'backend') return resolution.state !== 'unusable';
  return !lacksEndpoints(snapshot, resolution.backend.namespace, resolution.backend.service);
}
