import { Field } from '../../../../common/field.ts';
import { Kind } from '../../../model/kube/kinds.ts';
import type { Snapshot } from '../../../model/snapshot/snapshot.ts';
import type { Action, Destination } from '../table/types.ts';
import { resolveBackend } from './backends.ts';
import { backingOf } from './backing.ts';

/** Where an action sends requests, given which of its backends have endpoints now. */
export function destinationsInForce(snapshot: Snapshot, action: Action): readonly Destination[] {
  if (action.type !== 'forward') return [];
  const { destinations, fallback } = action;
  if (!fallback) return destinations;
  const { main, standIn } = fallback;
  if (!hasEndpoints(snapshot, main)) return [standIn && hasEndpoints(snapshot, standIn) ? standIn : main];
  return destinations.every((it) => it.weight === 0 || hasEndpoints(snapshot, it)) ? destinations : [main];
}

/** Pods that are not in view are taken to be there. */
function hasEndpoints(snapshot: Snapshot, destination: Destination): boolean {
  const resolution = resolveBackend(snapshot, destination, { port: undefined });
  if (resolution.state !== 'backend') return resolution.state !== 'unusable';
  const service = snapshot.get(Kind.Service, resolution.backend.namespace, resolution.backend.service);
  if (!service || Field.of(service, 'spec', 'type').text() === 'ExternalName') return true;
  return !['EMPTY', 'UNREADY'].includes(backingOf(snapshot, service).state);
}
