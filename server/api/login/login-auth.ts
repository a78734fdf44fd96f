import { fastifyCookie } from '@fastify/cookie';
import type { TeamCluster } from '../../stores/cluster/team/team-cluster.ts';
import { singleStore } from '../../stores/stores.ts';
import type { Auth } from '../http/auth.ts';
import { refuseForeignOrigin } from '../http/guards.ts';
import { RateLimit } from '../http/rate-limit.ts';
import { USER_RATE } from '../limits.ts';
import { Oidc, type OidcOptions } from './oidc.ts';
import { addOidcRoutes, addSessionRoutes, CALLBACK_PATH } from './routes.ts';
import { SealedCookie } from './sealed-cookie.ts';
import { Sessions } from './sessions.ts';

export interface LoginOptions {
  readonly sessionKey: string;
  /** Where browsers reach the server. OIDC needs it. */
  readonly publicUrl: URL | undefined;
  readonly oidc: Omit<OidcOptions, 'redirectUri'> | undefined;
}

/** Requires a login, and gives each user only their own rights in the cluster. */
export function loginAuth(cluster: TeamCluster, { sessionKey, publicUrl, oidc: provider }: LoginOptions): Auth {
  const isSecure = publicUrl?.protocol === 'https:';
  const oidc = provider && new Oidc({ ...provider, redirectUri: new URL(CALLBACK_PATH, publicUrl) });
  const sessions = new Sessions(
    cluster,
    new SealedCookie('signalbox-session', sessionKey, { isSecure, isCompressed: true }),
    oidc,
  );
  const rate = new RateLimit(USER_RATE, "of one user's requests");
  return {
    hasLogin: true,
    ownStore: async () => cluster.own,
    refuseForeign: (request) => refuseForeignOrigin(request, publicUrl),
    admit: async (request, reply) => {
      const { caller, confirm } = await sessions.loginOf(request, reply);
      await rate.spend(caller.user.name);
      const { store, refreshRights } = await cluster.admit(caller);
      return { user: caller.user.name, stores: singleStore(store), recheck: () => confirm().then(refreshRights) };
    },
    addRoutes: (app) => {
      // Only its parser and serializer are used, but it loads them when it is registered.
      void app.register(fastifyCookie, { hook: false });
      addSessionRoutes(app, sessions, oidc ? ['oidc', 'token'] : ['token']);
      if (oidc) addOidcRoutes(app, sessions, oidc, new SealedCookie('signalbox-login', sessionKey, { isSecure }));
    },
    close: () => cluster.own.close(),
  };
}
