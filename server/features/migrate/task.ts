import type { FieldPath, Origin } from '../../../common/field.ts';
import { type ObjectRef, refOf } from '../../../common/object.ts';

/** Something that a person has to settle before a host can move. */
export interface Task {
  /** A sentence. */
  readonly reason: string;
  /** What would replace it, as sentences. */
  readonly remedy?: string | undefined;
  /** It keeps callers out today. */
  readonly isGuard: boolean;
  readonly object?: ObjectRef | undefined;
  readonly path?: FieldPath | undefined;
}

export function taskAt({ object, path }: Origin, reason: string, remedy: string, isGuard = false): Task {
  return { reason, remedy, isGuard, object: refOf(object), path };
}

/** The annotation that a task is about, if it is about one. */
export function annotationBehind({ path = [] }: Pick<Task, 'path'>): string | undefined {
  return path[0] === 'metadata' && path[1] === 'annotations' ? `${path[2]}` : undefined;
}
