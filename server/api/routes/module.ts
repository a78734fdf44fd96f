import type { ApiModule } from '../module.ts';

export const routesModule: ApiModule = { resolvers: {} };
