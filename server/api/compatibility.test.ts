// schema/released/ records what programs may rely on. `npm run release:record` adds today's interface to it.
import { readFileSync, writeFileSync } from 'node:fs';
import { Command } from 'commander';
import {
  assertInputObjectType,
  BreakingChangeType,
  findBreakingChanges,
  findDangerousChanges,
  isObjectType,
  lexicographicSortSchema,
  parse,
  buildSchema as parseSchema,
  print,
  printSchema,
  visit,
} from 'graphql';
import { describe, expect, test } from 'vitest';
import { parse as fromYaml, stringify as toYaml } from 'yaml';
import { z } from 'zod';
import { CATALOGUE } from '../changes/findings.ts';
import { addSettingsOptions } from '../cli/options.ts';
import { createProgram } from '../cli/program.ts';
import { commandsOf, flagFacts, fullName } from '../cli/testing.ts';
import { settingsSchema } from '../model/snapshot/settings.ts';
import { assetPath } from '../package/assets.ts';
import { buildSchema } from './graphql/schema.ts';
import { MODULES } from './modules.ts';
import { openApiDocument } from './rest/openapi.ts';
import { breaksBetween } from './rest/testing.ts';

const schema = buildSchema();

const releasedPath = (file: string) => assetPath(`schema/released/${file}`);
const readReleased = (file: string) => readFileSync(releasedPath(file), 'utf8');

/** The released text. When recording, it is replaced only after the test has found nothing broken. */
function holdAgainst(file: string, current: string, breaks: (released: string) => unknown[]) {
  expect(breaks(readReleased(file))).toEqual([]);
  if (process.env.RECORD_RELEASE) writeFileSync(releasedPath(file), current);
}

test('the GraphQL schema breaks no released query', () => {
  const withoutDescriptions = visit(parse(printSchema(lexicographicSortSchema(schema))), {
    StringValue: (_, key) => (key === 'description' ? null : undefined),
  });
  holdAgainst('schema.graphql', `${print(withoutDescriptions)}\n`, (released) =>
    [findBreakingChanges, findDangerousChanges]
      .flatMap((find) => find(parseSchema(released), schema))
      .filter(({ type }) => type in BreakingChangeType || type === 'ARG_DEFAULT_VALUE_CHANGE'),
  );
});

const openApi = openApiDocument(MODULES.flatMap(({ routes = [] }) => routes));

test('REST takes every released request, and answers in the released types', () => {
  const record = JSON.stringify(openApi, (key, value) =>
    ['description', 'summary'].includes(key) && typeof value === 'string' ? undefined : value,
  );
  holdAgainst('openapi.yaml', toYaml(JSON.parse(record)), (released) => breaksBetween(fromYaml(released), openApi));
});

describe('the comparison of two OpenAPI documents', () => {
  const documentOf = (takes: z.ZodType, answers: z.ZodType) => {
    const content = (type: z.ZodType) => ({
      content: { 'application/json': { schema: z.toJSONSchema(z.object({ it: type }), { io: 'input' }) } },
    });
    const post = { requestBody: content(takes), responses: { 200: content(answers) } };
    return { paths: { '/a': { post } }, components: { schemas: {} } };
  };
  const text = z.string();

  test.each([
    ['another type', text, z.number(), true, true],
    ['another type of item', z.array(text), z.array(z.boolean()), true, true],
    ['another type of value in a map', z.record(text, text), z.record(text, z.int()), true, true],
    ['a dropped member', z.object({ a: text.optional() }), z.object({}), true, true],
    ['a dropped enum value', z.enum(['A', 'B']), z.enum(['A']), true, true],
    ['a new enum value', z.enum(['A']), z.enum(['A', 'B']), false, false],
    ['an enum in place of any text', text, z.enum(['A']), true, false],
    ['a member that becomes required', text.optional(), text, true, false],
    ['a new required member', z.object({}), z.object({ a: text }), true, false],
    ['a member that becomes optional', text, text.optional(), false, true],
    ['a member that becomes nullable', z.array(text), z.array(text).nullable(), false, true],
    ['a member that no longer takes null', text.nullable(), text, true, false],
    ['another default', z.boolean().default(false), z.boolean().default(true), true, false],
    ['a new optional member', z.object({}), z.object({ a: text.optional() }), false, false],
  ])('knows whom %s breaks', (_, was, is, breaksRequests, breaksAnswers) => {
    const breaks = (current: object) => breaksBetween(documentOf(was, was), current).length > 0;
    expect([breaks(documentOf(is, was)), breaks(documentOf(was, is))]).toEqual([breaksRequests, breaksAnswers]);
  });
});

test('every released CLI flag keeps its default and its choices, and no finding code is gone', () => {
  const program = createProgram();
  const current = new Set([...flagFacts(program), ...Object.keys(CATALOGUE).map((code) => `finding ${code}`)]);
  // A flag that has come to parse its own value lists no choices, so each released one is tried.
  const isTaken = (fact: string) => {
    const [, name, flag, choice = ''] = /^(.*) (--\S+) takes (.*)$/.exec(fact) ?? [];
    const command = commandsOf(program).find((each) => fullName(each) === name);
    const option = command?.options.find(({ long }) => long === flag);
    return !!option && !option.argChoices && option.parseArg?.(choice, undefined) !== undefined;
  };
  const factsIn = (text: string) => text.split('\n').filter(Boolean);
  // Those choices are not among today's facts, so a new record adds to the old one.
  const recorded = new Set([...current, ...factsIn(readReleased('names.txt'))]);
  holdAgainst('names.txt', `${[...recorded].sort().join('\n')}\n`, (released) =>
    factsIn(released).filter((fact) => !current.has(fact) && !isTaken(fact)),
  );
});

test('GraphQL and the CLI take every setting', () => {
  const names = Object.keys(settingsSchema.shape);
  const flags = addSettingsOptions(new Command()).options.map((option) => option.attributeName().toLowerCase());

  expect(Object.keys(assertInputObjectType(schema.getType('SettingsInput')).getFields())).toEqual(names);
  expect(flags).toEqual(names.map((name) => name.toLowerCase()));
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
