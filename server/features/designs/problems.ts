import type { FieldPath } from '../../../common/field.ts';
import type { TraceRequest } from '../routes/request.ts';

export type ProblemCode = 'design/invalid' | 'design/not-supported' | 'design/order-not-kept' | 'design/too-large';

/** Why a design does not compile. */
export interface Problem {
  readonly code: ProblemCode;
  /** In the RouteDesign. */
  readonly path: FieldPath;
  /** Sentences. They name no rule by its number, so that a problem stays the same when rules move. */
  readonly message: string;
  /** A request that would go wrong. */
  readonly request?: TraceRequest | undefined;
  /** The other rule involved. */
  readonly otherRule?: number;
}

export function invalid(path: FieldPath, message: string): Problem {
  return { code: 'design/invalid', path, message };
}

export function notSupported(path: FieldPath, message: string): Problem {
  return { code: 'design/not-supported', path, message };
}

export function rulePath(index: number, ...rest: FieldPath): FieldPath {
  return ['spec', 'rules', index, ...rest];
}

/** Ends a translation that cannot go on, or has grown past its limit. */
export class Refusal extends Error {
  readonly problem: Problem;

  constructor(problem: Problem) {
    super(problem.message);
    this.problem = problem;
  }
}
