import type { ApiModule } from '../module.ts';

export const journeyModule: ApiModule = { resolvers: {} };
