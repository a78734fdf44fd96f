import type { ApiModule } from '../module.ts';

export const bgpModule: ApiModule = { resolvers: {} };
