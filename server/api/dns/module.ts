import type { ApiModule } from '../module.ts';

export const dnsModule: ApiModule = { resolvers: {} };
