import { readdirSync, readFileSync } from 'node:fs';
import { makeExecutableSchema } from '@graphql-tools/schema';
import type { GraphQLSchema } from 'graphql';
import { assetPath } from '../../package/assets.ts';
import { MODULES } from '../modules.ts';
import { metered } from './meter.ts';

export function buildSchema(): GraphQLSchema {
  const files = readdirSync(assetPath('schema')).filter((file) => file.endsWith('.graphql'));
  const schema = makeExecutableSchema({
    typeDefs: files.map((file) => readFileSync(assetPath(`schema/${file}`), 'utf8')),
    resolvers: MODULES.flatMap(({ resolvers }) => resolvers),
  });
  return metered(schema);
}
