import { STATUS_CODES } from 'node:http';
import type { FastifyBaseLogger, FastifyReply } from 'fastify';
import { type ErrorCode, UserError } from '../../../common/errors.ts';
import { MAX_BODY_BYTES } from '../limits.ts';

export interface Failure {
  readonly status: number;
  readonly code: string;
  readonly message: string;
  readonly details?: Readonly<Record<string, unknown>>;
}

const STATUS_OF_CODE: Readonly<Record<ErrorCode, number>> = {
  BAD_INPUT: 400,
  UNAUTHENTICATED: 401,
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  STALE_PLAN: 409,
  FIELD_CONFLICT: 409,
  TOO_LARGE: 413,
  INTRODUCES_ERRORS: 422,
  HAS_CONCERNS: 422,
  REJECTED: 422,
  RATE_LIMITED: 429,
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
  if (statusCode === 413) {
    const limit = `${MAX_BODY_BYTES / 2 ** 20} MB`;
    return { status: 413, code: 'TOO_LARGE', message: `A request may be at most ${limit}. Send the draft in parts.` };
  }
  if (statusCode < 500) return { status: statusCode, code: 'BAD_INPUT', message };
  log.error(error);
  return { status: 500, code: 'INTERNAL', message: "Signalbox failed unexpectedly; the server's log has the cause." };
}

/** In the form that the endpoint's clients read. */
export function sendFailure(reply: FastifyReply, failure: Failure): FastifyReply {
  const { status, code, message, details } = failure;
  if (status === 401) reply.header('www-authenticate', 'Bearer');
  if (details?.retryAfterSeconds) reply.header('retry-after', details.retryAfterSeconds);
  if (!reply.request.routeOptions.url?.startsWith('/graphql')) return sendProblem(reply, failure);
  return reply.status(status).send({ errors: [{ message, extensions: { ...details, code } }] });
}

/** RFC 9457. */
function sendProblem(reply: FastifyReply, { status, code, message, details }: Failure): FastifyReply {
  const problem = { ...details, type: 'about:blank', title: STATUS_CODES[status], status, detail: message, code };
  return reply.status(status).type('application/problem+json').send(problem);
}
