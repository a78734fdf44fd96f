import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import type { Backend } from '../../backends/backend.ts';
import type { Sources } from '../sources.ts';
import { refuseForeignRequest } from './guards.ts';

/** A request that has been let in. */
export interface Visit {
  /** Undefined with no login. */
  readonly user: string | undefined;
  readonly sources: Sources;
  /** For a request that lasts. Rejects once it would no longer be let in. */
  recheck(): Promise<void>;
}

/** Decides who is let in, and to what. */
export interface Gate {
  readonly hasLogin: boolean;
  /** With the server's own rights: for probes and metrics, never for an answer. */
  ownBackend(): Promise<Backend>;
  /** Runs for every request, public ones too. */
  refuseForeign(request: FastifyRequest): void;
  admit(request: FastifyRequest, reply: FastifyReply): Promise<Visit>;
  /** Under /auth/, open to anybody. */
  addRoutes(app: FastifyInstance): void;
  close(): Promise<void>;
}

/** No login: whoever reaches the port acts as the user who started the server. Only for loopback. */
export function localGate(sources: Sources): Gate {
  return {
    hasLogin: false,
    ownBackend: () => sources.open(),
    refuseForeign: refuseForeignRequest,
    admit: async () => ({ user: undefined, sources, recheck: async () => {} }),
    addRoutes: (app) => app.get('/auth/session', async () => ({ methods: [], user: null })),
    close: () => sources.close(),
  };
}
