import type { FastifyInstance } from 'fastify';
import { UserError } from '../../../common/errors.ts';
import { valueAt } from '../../../common/field.ts';
import type { Oidc, OidcAttempt } from './oidc.ts';
import type { SealedCookie } from './sealed-cookie.ts';
import type { Sessions } from './sessions.ts';

export interface PendingLogin {
  readonly attempt: OidcAttempt;
  readonly returnTo: string;
}

export const CALLBACK_PATH = '/auth/callback';

const SMALL_BODY = { bodyLimit: 16_384 };
const ATTEMPT_MS = 10 * 60_000;

export function addSessionRoutes(app: FastifyInstance, sessions: Sessions, methods: readonly string[]): void {
  app.get('/auth/session', async (request, reply) => {
    const login = await sessions.loginOf(request, reply).catch((error: unknown) => {
      if (error instanceof UserError && error.code === 'UNAUTHENTICATED') return undefined;
      throw error;
    });
    return { methods, user: login?.caller.user.name ?? null, warning: login?.warning };
  });

  app.post('/auth/token', SMALL_BODY, async (request, reply) => {
    const token = valueAt(request.body, ['token']);
    if (typeof token !== 'string') throw new UserError('BAD_INPUT', 'Send {"token": "…"}.');
    await sessions.start({ token: token.trim() }, request, reply);
    return reply.status(204).send();
  });

  app.post('/auth/logout', SMALL_BODY, async (_, reply) => {
    sessions.end(reply);
    return reply.status(204).send();
  });
}

/** These are pages that a browser goes to, so a failure leads back to the login form, which shows it. */
export function addOidcRoutes(
  app: FastifyInstance,
  sessions: Sessions,
  oidc: Oidc,
  pending: SealedCookie<PendingLogin>,
): void {
  const backToForm = (error: unknown): string => {
    if (!(error instanceof UserError)) throw error;
    app.log.warn({ code: error.code }, `A login failed. ${error.message}`);
    return `/?login-failed=${error.code}`;
  };

  app.get('/auth/oidc', async (request, reply) => {
    const begin = async (): Promise<string> => {
      const { url, attempt } = await oidc.begin();
      const returnTo = pathOnThisServer(valueAt(request.query, ['return']));
      await pending.write(reply, { attempt, returnTo }, new Date(Date.now() + ATTEMPT_MS));
      return url.href;
    };
    return reply.redirect(await begin().catch(backToForm));
  });

  app.get(CALLBACK_PATH, async (request, reply) => {
    const finish = async (): Promise<string> => {
      const login = await pending.read(request);
      if (!login) throw new UserError('UNAUTHENTICATED', 'It was not begun in this browser, or took too long.');
      pending.clear(reply);
      const grant = await oidc.finish(request.url.slice(request.url.indexOf('?') + 1), login.attempt);
      await sessions.start({ grant }, request, reply);
      return login.returnTo;
    };
    return reply.redirect(await finish().catch(backToForm));
  });
}

/** Anything else would make the login a way to send people to another site. */
export function pathOnThisServer(wanted: unknown): string {
  return typeof wanted === 'string' && /^\/(?![/\\])[!-~]{0,2000}$/.test(wanted) ? wanted : '/';
}
