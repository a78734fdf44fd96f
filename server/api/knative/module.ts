import type { ApiModule } from '../module.ts';

export const knativeModule: ApiModule = { resolvers: {} };
