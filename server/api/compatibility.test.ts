// schema/released/ records what programs may rely on. `npm run release:record` adds today's interface to it.
import { readFileSync, writeFileSync } from 'node:fs';
import {
  findBreakingChanges,
  isObjectType,
  lexicographicSortSchema,
  parse,
  buildSchema as parseSchema,
  print,
  printSchema,
  visit,
} from 'graphql';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { CATALOGUE } from '../changes/findings.ts';
import { createProgram } from '../cli/program.ts';
import { commandsOf, fullName } from '../cli/testing.ts';
import { assetPath } from '../package/assets.ts';
import { buildSchema } from './graphql/schema.ts';
import { MODULES } from './modules.ts';

const schema = buildSchema();

/** The released text. When recording, it is replaced only after the test has found nothing broken. */
function holdAgainst(file: string, current: string, breaks: (released: string) => unknown[]) {
  const path = assetPath(`schema/released/${file}`);
  expect(breaks(readFileSync(path, 'utf8'))).toEqual([]);
  if (process.env.RECORD_RELEASE) writeFileSync(path, current);
}

type JsonSchema = z.core.JSONSchema.JSONSchema;

/** `Finding.code`, `POST /plan answers .changes`: one line for each member of a JSON document. */
function membersOf(owner: string, root: z.ZodType): string[] {
  const walk = (path: string, node: JsonSchema | undefined): string[] => [
    ...Object.entries(node?.properties ?? {}).flatMap(([name, member]) => [
      `${path}.${name}`,
      ...walk(`${path}.${name}`, member as JsonSchema),
    ]),
    ...[node?.items, ...(node?.allOf ?? []), ...(node?.anyOf ?? []), ...(node?.oneOf ?? [])].flatMap((inner) =>
      inner ? walk(path, inner as JsonSchema) : [],
    ),
  ];
  const json = z.toJSONSchema(root, { io: 'input' });
  const named = Object.entries(json.$defs ?? {}).filter(([name]) => !name.startsWith('__'));
  return [...walk(owner, json), ...named.flatMap(([name, definition]) => walk(`JSON ${name}`, definition))];
}

test('the GraphQL schema breaks no released query', () => {
  const withoutDescriptions = visit(parse(printSchema(lexicographicSortSchema(schema))), {
    StringValue: (_, key) => (key === 'description' ? null : undefined),
  });
  holdAgainst('schema.graphql', `${print(withoutDescriptions)}\n`, (released) =>
    findBreakingChanges(parseSchema(released), schema),
  );
});

test('no released REST member, CLI flag or finding code is gone', () => {
  const current = new Set([
    ...MODULES.flatMap(({ routes = [] }) => routes).flatMap(({ path, body, response }) => [
      ...membersOf(`POST ${path} takes `, body),
      ...membersOf(`POST ${path} answers `, response),
    ]),
    ...commandsOf(createProgram()).flatMap((command) =>
      command.options.flatMap(({ short, long }) =>
        [short, long].filter(Boolean).map((flag) => `${fullName(command)} ${flag}`),
      ),
    ),
    ...Object.keys(CATALOGUE).map((code) => `finding ${code}`),
  ]);
  holdAgainst('names.txt', `${[...current].sort().join('\n')}\n`, (released) =>
    released.split('\n').filter((name) => name && !current.has(name)),
  );
});

test('every GraphQL type, and every question that can be asked, is described', () => {
  const types = Object.values(schema.getTypeMap()).filter(({ astNode }) => astNode);
  const entrances = types
    .filter(isObjectType)
    .filter(({ name }) => ['Query', 'Mutation', 'Subscription', 'State'].includes(name));
  const undescribed = [
    ...types.filter((type) => !entrances.some((entrance) => entrance === type)),
    ...entrances.flatMap((type) => Object.values(type.getFields())),
  ];

  expect(undescribed.filter(({ description }) => !description).map(({ name }) => name)).toEqual([]);
});
