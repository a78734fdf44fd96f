import { STATUS_CODES } from 'node:http';
import type { FastifyBaseLogger, FastifyReply } from 'fastify';
import { type ErrorCode, UserError } from '../../model/errors.ts';

export interface Failure {
  readonly status: number;
  readonly code: string;
  readonly message: string;
  readonly details?: Readonly<Record<string, unknown>>;
}

const STATUS_OF_CODE: Readonly<Record<ErrorCode, number>> = {
  BAD_INPUT: 400,
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  STALE_PLAN: 409,
  FIELD_CONFLICT: 409,
  TOO_LARGE: 413,
  INTRODUCES_ERRORS: 422,
  REJECTED: 422,
  WRITE_FAILED: 502,
  UNAVAILABLE: 503,
};

/** The one place that decides what a client learns of an error. */
export function describeFailure(error: unknown, log: FastifyBaseLogger): Failure {
  if (error instanceof UserError) {
    return { status: STATUS_OF_CODE[error.code], code: error.code, message: error.message, details: error.details };
  }
  const { statusCode = 500, message } = error as { statusCode?: number; message: string };
  if (statusCode === 415) {
    return { status: 415, code: 'BAD_INPUT', message: 'Send the body as JSON, with Content-Type: application/json.' };
  }
  if (statusCode < 500) return { status: statusCode, code: statusCode === 413 ? 'TOO_LARGE' : 'BAD_INPUT', message };
  log.error(error);
  return { status: 500, code: 'INTERNAL', message: "Signalbox failed unexpectedly; the server's log has the cause." };
}

/** RFC 9457. */
export function sendProblem(reply: FastifyReply, { status, code, message, details }: Failure): FastifyReply {
  const problem = { ...details, type: 'about:blank', title: STATUS_CODES[status], status, detail: message, code };
  return reply.status(status).type('application/problem+json').send(problem);
}
