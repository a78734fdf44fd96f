import type { FieldPath } from '../../common/field.ts';
import type { ObjectRef } from '../../common/object.ts';

export const GAP_CAUSES = ['NOT_MODELLED', 'NOT_RENDERED', 'NOT_READ', 'NOT_FINISHED'] as const;

export type GapCause = (typeof GAP_CAUSES)[number];

/** Something that an answer could not take into account, and that could change it. */
export interface Gap {
  readonly cause: GapCause;
  /** What and why, as a sentence that names the object or the file. It never quotes a value that could be secret. */
  readonly reason: string;
  /** What would close it, as a sentence. */
  readonly remedy?: string | undefined;
  readonly object?: ObjectRef | undefined;
  readonly path?: FieldPath | undefined;
  readonly file?: string | undefined;
  /** The host whose requests it bears on, where that is known. */
  readonly host?: string | undefined;
}

/** A part of a repository that could not be rendered. */
export interface RenderGap extends Gap {
  /** Its controller would fail to render it too. */
  readonly fails?: boolean | undefined;
}

export function describeGap({ host, reason, remedy }: Gap): string {
  return `${host ? `For ${host}: ` : ''}${reason}${remedy ? ` ${remedy}` : ''}`;
}
