import type { ApiModule } from '../module.ts';
import { designResolvers } from './resolvers.ts';
import { designRoutes } from './rest.ts';

export const designsModule: ApiModule = { resolvers: designResolvers, routes: designRoutes };
