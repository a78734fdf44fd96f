import type { ApiModule } from '../module.ts';
import { effectResolvers } from './effects.ts';
import { graphResolvers } from './graph-resolvers.ts';
import { labelResolvers } from './label-resolvers.ts';
import { workloadRoutes } from './rest.ts';

export const workloadsModule: ApiModule = {
  resolvers: [graphResolvers, labelResolvers, effectResolvers],
  routes: workloadRoutes,
};
