import type { ApiModule } from '../module.ts';

export const designsModule: ApiModule = { resolvers: {} };
