import type { ApiModule } from '../module.ts';
import { routeResolvers } from './resolvers.ts';
import { routeRoutes } from './rest.ts';

export const routesModule: ApiModule = { resolvers: routeResolvers, routes: routeRoutes };
