// Makes a request for every GraphQL field and REST route from the server's own descriptions of them, so that one that is
// added later is walked too.
import {
  type GraphQLField,
  type GraphQLInputType,
  type GraphQLNamedType,
  type GraphQLSchema,
  getNamedType,
  getNullableType,
  isAbstractType,
  isEnumType,
  isInputObjectType,
  isLeafType,
  isListType,
  isNonNullType,
  isObjectType,
} from 'graphql';

/** Values for arguments, by name: `name`, or `field.name` for one field or route alone. */
export type Aim = Readonly<Record<string, unknown>>;

export interface Probe {
  readonly name: string;
  readonly path: string;
  readonly body: object;
}

type AnyField = GraphQLField<unknown, unknown>;
type Wrap = (selection: string) => string;

/** One query for each field of an object type, by the shortest way there, with all the scalars below it. */
export function graphqlProbes(schema: GraphQLSchema, aim: Aim): { probes: Probe[]; unreached: string[] } {
  const ways = new Map<GraphQLNamedType, Wrap>();
  for (const [operation, root] of Object.entries({
    query: schema.getQueryType(),
    mutation: schema.getMutationType(),
  })) {
    if (root) ways.set(root, (selection) => `${operation} { ${selection} }`);
  }
  const probes: Probe[] = [];
  for (const [type, wrap] of ways) {
    for (const field of fieldsOf(type)) {
      const target = getNamedType(field.type);
      const ask = (selection: string) =>
        probes.push({ name: `${type}.${field.name}`, path: '/graphql', body: { query: wrap(selection) } });
      if (isLeafType(target) && ['Query', 'Mutation'].includes(type.name)) ask(call(field, aim));
      if (isLeafType(target)) continue;
      for (const member of isAbstractType(target) ? schema.getPossibleTypes(target) : [target]) {
        const within: Wrap = (selection) => `${call(field, aim)} { ... on ${member} { ${selection} } }`;
        const scalars = fieldsOf(member).filter((inner) => isLeafType(getNamedType(inner.type)));
        ask(within(['__typename', ...scalars.map((scalar) => call(scalar, aim))].join(' ')));
        if (!ways.has(member)) ways.set(member, (selection) => wrap(within(selection)));
      }
    }
  }
  const types = Object.values(schema.getTypeMap()).filter((type) => isObjectType(type) && !type.name.startsWith('__'));
  return { probes, unreached: types.filter((type) => !ways.has(type)).map(({ name }) => name) };
}

function fieldsOf(type: GraphQLNamedType): AnyField[] {
  return isObjectType(type) ? Object.values(type.getFields()) : [];
}

function call({ name, args }: AnyField, aim: Aim): string {
  const given = members(args, aim, name);
  return given ? `${name}(${given})` : name;
}

/** Those that are required, or that the aim has a value for. */
function members(
  inputs: readonly { name: string; type: GraphQLInputType; defaultValue?: unknown }[],
  aim: Aim,
  owner: string,
): string {
  return inputs
    .filter(
      ({ name, type, defaultValue }) =>
        (isNonNullType(type) && defaultValue === undefined) || `${owner}.${name}` in aim || name in aim,
    )
    .map(({ name, type }) => `${name}: ${literal(type, aim[`${owner}.${name}`] ?? aim[name], aim, owner)}`)
    .join(', ');
}

function literal(declared: GraphQLInputType, value: unknown, aim: Aim, owner: string): string {
  const type = getNullableType(declared);
  if (isListType(type)) return `[${literal(type.ofType, value, aim, owner)}]`;
  if (isInputObjectType(type)) return `{${members(Object.values(type.getFields()), aim, owner)}}`;
  if (isEnumType(type)) return `${(type.getValue(`${value}`) ?? type.getValues()[0])?.name}`;
  const other = { Int: 1, Float: 1, Boolean: false }[`${type}`];
  if (other === undefined) return JSON.stringify(`${value ?? aim.name}`);
  return `${typeof value === typeof other ? value : other}`;
}

interface JsonSchema {
  $ref?: string;
  anyOf?: JsonSchema[];
  oneOf?: JsonSchema[];
  type?: string | string[];
  enum?: unknown[];
  items?: JsonSchema;
  properties?: Record<string, JsonSchema>;
  required?: string[];
}

interface OpenApi {
  paths: Record<string, { post?: { requestBody: { content: Record<string, { schema: JsonSchema }> } } }>;
  components: { schemas: Record<string, JsonSchema> };
}

export function restProbes({ paths, components }: OpenApi, aim: Aim): Probe[] {
  function example(schema: JsonSchema, value: unknown, owner: string): unknown {
    const meant = components.schemas[`${schema.$ref?.split('/').at(-1)}`] ?? schema.anyOf?.[0] ?? schema.oneOf?.[0];
    if (meant) return example(meant, value, owner);
    const [type] = [schema.type].flat();
    if (schema.enum) return schema.enum.includes(value) ? value : schema.enum[0];
    if (type === 'array') return [example(schema.items ?? {}, value, owner)];
    if (type === 'string') return `${value ?? aim.name}`;
    if (type === 'boolean') return value === true;
    if (type !== 'object') return typeof value === 'number' ? value : 1;
    const wanted = Object.entries(schema.properties ?? {}).filter(
      ([name]) => schema.required?.includes(name) || `${owner}.${name}` in aim || name in aim,
    );
    return Object.fromEntries(
      wanted.map(([name, member]) => [name, example(member, aim[`${owner}.${name}`] ?? aim[name], owner)]),
    );
  }
  return Object.entries(paths).flatMap(([path, { post }]) => {
    const schema = post?.requestBody.content['application/json']?.schema;
    return schema
      ? [{ name: path, path, body: example(schema, undefined, path.replace('/api/v1/', '')) as object }]
      : [];
  });
}
