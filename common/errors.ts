/** Lines and columns count from 1. */
export interface Location {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

/** Stable codes: REST and GraphQL both show them. */
export type ErrorCode =
  | 'BAD_INPUT'
  | 'TOO_LARGE'
  | 'NOT_FOUND'
  | 'UNAUTHENTICATED'
  | 'FORBIDDEN'
  | 'RATE_LIMITED'
  | 'STALE_PLAN'
  | 'FIELD_CONFLICT'
  | 'INTRODUCES_ERRORS'
  | 'HAS_CONCERNS'
  | 'REJECTED'
  | 'WRITE_FAILED'
  | 'UNAVAILABLE';

export interface InputProblem {
  readonly message: string;
  readonly location?: Location | undefined;
}

/** A failure that the user can act on. Its message is safe to show; that of any other error is not. */
export class UserError extends Error {
  override readonly name = 'UserError';
  readonly code: ErrorCode;
  /** Further JSON for programs: `extensions` in GraphQL, members of the problem in REST. */
  readonly details: Readonly<Record<string, unknown>>;

  constructor(code: ErrorCode, message: string, details: Readonly<Record<string, unknown>> = {}) {
    super(message);
    this.code = code;
    this.details = details;
  }
}

export function describeProblem({ message, location }: InputProblem): string {
  return location ? `${location.file}:${location.line}:${location.column}: ${message}` : message;
}

export function unreadableInput(problems: readonly InputProblem[]): UserError {
  return new UserError('BAD_INPUT', problems.map(describeProblem).join('\n'), { problems });
}
