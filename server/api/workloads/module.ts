import type { ApiModule } from '../module.ts';

export const workloadsModule: ApiModule = { resolvers: {} };
