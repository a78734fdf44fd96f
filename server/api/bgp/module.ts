import type { ApiModule } from '../module.ts';
import { bgpResolvers } from './resolvers.ts';
import { bgpRoutes } from './rest.ts';

export const bgpModule: ApiModule = { resolvers: bgpResolvers, routes: bgpRoutes };
