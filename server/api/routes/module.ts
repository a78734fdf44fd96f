import type { ApiModule } from '../module.ts';
import { requestsResolvers } from './requests-effect.ts';
import { routeResolvers } from './resolvers.ts';
import { routeRoutes } from './rest.ts';

export const routesModule: ApiModule = {
  resolvers: [routeResolvers, requestsResolvers],
  routes: routeRoutes,
};
