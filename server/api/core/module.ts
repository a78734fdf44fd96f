import type { ApiModule } from '../module.ts';
import { checkRoute, findingResolvers } from './findings.ts';
import { objectResolvers } from './object-resolvers.ts';
import { sourceResolvers } from './source-resolvers.ts';

export const coreModule: ApiModule = {
  resolvers: [sourceResolvers, objectResolvers, findingResolvers],
  routes: [checkRoute],
};
