import type { ApiModule } from '../module.ts';

export const eventsModule: ApiModule = { resolvers: {} };
