import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import type { Store } from '../../stores/store.ts';
import type { Stores } from '../../stores/stores.ts';
import { refuseForeignRequest } from './guards.ts';

/** A request that has been let in. */
export interface Visit {
  /** Undefined with no login. */
  readonly user: string | undefined;
  readonly stores: Stores;
  /** For a subscription. Rejects once the login is no longer valid. */
  recheck(): Promise<void>;
}

/** Decides who is let in, and to what. */
export interface Auth {
  readonly hasLogin: boolean;
  /** With the server's own rights: for probes and metrics, never for an answer. */
  ownStore(): Promise<Store>;
  /** Runs for every request, public ones too. */
  refuseForeign(request: FastifyRequest): void;
  admit(request: FastifyRequest, reply: FastifyReply): Promise<Visit>;
  /** Under /auth/, open to anybody. */
  addRoutes(app: FastifyInstance): void;
  close(): Promise<void>;
}

/** No login: whoever reaches the port acts as the user who started the server. Only for loopback. */
export function localAuth(stores: Stores): Auth {
  return {
    hasLogin: false,
    ownStore: () => stores.open(),
    refuseForeign: refuseForeignRequest,
    admit: async () => ({ user: undefined, stores, recheck: async () => {} }),
    addRoutes: (app) => app.get('/auth/session', async () => ({ methods: [], user: null })),
    close: () => stores.close(),
  };
}
