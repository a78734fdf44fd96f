import type { ApiModule } from '../module.ts';

export const historyModule: ApiModule = { resolvers: {} };
