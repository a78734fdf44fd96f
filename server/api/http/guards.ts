import type { FastifyRequest } from 'fastify';
import { UserError } from '../../../common/errors.ts';

const LOOPBACK_HOST = /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/i;

/**
 * With no login, whoever reaches the port acts with the user's credentials, and any page in the user's browser can
 * try. The Host check stops a page whose own name has been pointed at 127.0.0.1; the Origin check stops the others.
 */
export function refuseForeignRequest({ headers: { host = '', origin } }: FastifyRequest): void {
  if (!LOOPBACK_HOST.test(host)) {
    throw new UserError('FORBIDDEN', 'This server has no login, so it answers only as localhost or 127.0.0.1.');
  }
  if (origin !== undefined && origin.toLowerCase() !== `http://${host.toLowerCase()}`) {
    throw new UserError('FORBIDDEN', 'Requests from pages of other origins are refused.');
  }
}

/**
 * With a login, the name that the server is reached by does not matter, as the cookie belongs to that name. But a page
 * of another origin on the same site would be sent the cookie.
 */
export function refuseForeignOrigin({ headers: { host, origin } }: FastifyRequest, publicUrl: URL | undefined): void {
  if (origin === undefined || origin === publicUrl?.origin) return;
  if (URL.canParse(origin) && new URL(origin).host === host?.toLowerCase() && host !== publicUrl?.host) return;
  throw new UserError('FORBIDDEN', 'Requests from pages of other origins are refused.');
}

// Next's static export and Monaco both need inline scripts and styles.
const CONTENT_SECURITY_POLICY = [
  "default-src 'self'",
  "script-src 'self' 'unsafe-inline'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  "font-src 'self' data:",
  "worker-src 'self' blob:",
  "base-uri 'none'",
  "object-src 'none'",
  "form-action 'self'",
  "frame-ancestors 'none'",
].join('; ');

export const SECURITY_HEADERS: Readonly<Record<string, string>> = {
  'content-security-policy': CONTENT_SECURITY_POLICY,
  'x-content-type-options': 'nosniff',
  'referrer-policy': 'same-origin',
};
