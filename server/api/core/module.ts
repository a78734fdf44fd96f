import type { ApiModule } from '../module.ts';
import { findingResolvers } from './finding-resolvers.ts';
import { objectResolvers } from './object-resolvers.ts';
import { coreRoutes } from './rest.ts';
import { sourceResolvers } from './source-resolvers.ts';

export const coreModule: ApiModule = {
  resolvers: [sourceResolvers, objectResolvers, findingResolvers],
  routes: coreRoutes,
};
