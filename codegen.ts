import { existsSync, readdirSync, readFileSync } from 'node:fs';
import type { CodegenConfig } from '@graphql-codegen/cli';

/** `export type PlanMapper` in a `server/api/AREA/mappers.ts` says what stands behind the GraphQL type `Plan`. */
function findMappers(): Record<string, string> {
  const areas = readdirSync('server/api').filter((area) => existsSync(`server/api/${area}/mappers.ts`));
  return Object.fromEntries(
    areas.flatMap((area) =>
      [
        ...readFileSync(`server/api/${area}/mappers.ts`, 'utf8').matchAll(/^export (?:type|interface) (\w+)Mapper\b/gm),
      ].map(([, type]) => [type, `../${area}/mappers.ts#${type}Mapper`]),
    ),
  );
}

const shared = { useTypeImports: true, enumsAsTypes: true, immutableTypes: true, scalars: { JSON: 'unknown' } };

const config: CodegenConfig = {
  schema: 'schema/*.graphql',
  ignoreNoDocuments: true,
  generates: {
    'server/api/graphql/generated.ts': {
      plugins: ['typescript', 'typescript-resolvers'],
      config: {
        ...shared,
        contextType: '../../changes/view.ts#RequestContext',
        mappers: findMappers(),
        maybeValue: 'T | null | undefined',
        inputMaybeValue: 'T | null | undefined',
      },
    },
    'client/generated/': {
      documents: ['{app,client,components}/**/*.{ts,tsx}', '!client/generated/**'],
      preset: 'client',
      presetConfig: { fragmentMasking: false },
      config: { ...shared, skipTypename: true },
    },
  },
};

export default config;
