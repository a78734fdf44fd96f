import type { Origin } from '../../../common/field.ts';
import {
  describeObject,
  type KindId,
  type KubeObject,
  LAST_APPLIED_ANNOTATION,
  type Labels,
  refOf,
} from '../../../common/object.ts';
import type { Gap, GapCause } from '../../model/gap.ts';
import { explainCoverage } from '../../model/snapshot/coverage.ts';
import type { Snapshot } from '../../model/snapshot/snapshot.ts';

export type ObstacleType =
  /** Knative's webhook refuses the owner. */
  | 'INVALID'
  | 'NOT_FOUND'
  | 'FOREIGN_REVISION'
  | 'FAILED'
  | 'NOT_READY'
  | 'NOT_CLAIMED'
  | 'NAME_TAKEN'
  /** The controller may well generate something, but we cannot tell what. */
  | 'UNKNOWN';

/** Why an owner generates nothing. */
export interface Obstacle {
  readonly type: ObstacleType;
  /** A clause, without a capital or a full stop unless a name needs one. */
  readonly reason: string;
  /** For an `UNKNOWN` one. By default, what the controller would do is not modelled. */
  readonly cause?: GapCause;
  readonly origin?: Origin | undefined;
  /** The name at fault. */
  readonly subject?: string;
  /** Sentences that suggest a cure, each with its leading space. */
  readonly hint?: string;
}

/** What one controller makes of one owner. */
export interface Generation {
  readonly objects: readonly KubeObject[];
  readonly obstacles: readonly Obstacle[];
  /** Sentences. */
  readonly assumptions: readonly string[];
}

export function generates(objects: readonly KubeObject[], assumptions: readonly string[] = []): Generation {
  return { objects, obstacles: [], assumptions };
}

export function stoppedBy(...obstacles: Obstacle[]): Generation {
  return { objects: [], obstacles, assumptions: [] };
}

export function isObstacle<Value extends object>(value: Value | Obstacle): value is Obstacle {
  return 'reason' in value;
}

export function nameTakenBy(object: KubeObject): Obstacle {
  const reason = `${describeObject(object)} exists and is not its own, and Knative does not overwrite it`;
  return { type: 'NAME_TAKEN', reason, subject: object.metadata.name };
}

export function unreadable(snapshot: Snapshot, kind: KindId, namespace: string | undefined): Obstacle {
  return {
    type: 'UNKNOWN',
    cause: 'NOT_READ',
    reason: explainCoverage(snapshot.coverage(kind, namespace), kind, namespace),
  };
}

/** None where the controller is known to generate nothing. */
export function gapsOfObstacle({
  type,
  cause = 'NOT_MODELLED',
  reason,
  hint,
  owner,
}: Obstacle & { readonly owner: KubeObject }): Gap[] {
  if (type !== 'UNKNOWN') return [];
  const sentence = `Nothing can be predicted for ${describeObject(owner)}: ${reason}.`;
  return [{ cause, reason: sentence, remedy: hint?.trim(), object: refOf(owner) }];
}

/** The annotations that a controller copies to a child, less those that only repeat the owner's own content. */
export function inheritedAnnotations(owner: KubeObject): Labels {
  const entries = Object.entries(owner.metadata.annotations ?? {});
  return Object.fromEntries(
    entries.filter(([key]) => key !== LAST_APPLIED_ANNOTATION && !key.startsWith('signalbox.dev/')),
  );
}
