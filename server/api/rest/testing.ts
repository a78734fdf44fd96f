// Compares two OpenAPI documents by structure, so that it makes no difference whether a schema is named or inline.
// It is our own so that `npm test` needs no program besides Node.
import { valueAt } from '../../../common/field.ts';

interface Schema {
  $ref?: string;
  allOf?: Schema[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  type?: string | string[];
  enum?: unknown[];
  const?: unknown;
  default?: unknown;
  items?: Schema;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  required?: string[];
}

const PLACES = {
  takes: ['requestBody', 'content', 'application/json', 'schema'],
  answers: ['responses', '200', 'content', 'application/json', 'schema'],
  fails: ['responses', 'default', 'content', 'application/problem+json', 'schema'],
};

/** What a program that was written against `released` could no longer rely on. */
export function breaksBetween(released: object, current: object): string[] {
  const namesIn = (document: object, ...path: string[]): string[] => Object.keys(valueAt(document, path) ?? {});
  const gone = (...path: string[]): string[] =>
    namesIn(released, ...path).filter((name) => !namesIn(current, ...path).includes(name));
  const changed = namesIn(released, 'paths').flatMap((route) =>
    Object.entries(PLACES).flatMap(([verb, place]) => {
      const [was, is] = [released, current].map((document) => valueAt(document, ['paths', route, 'post', ...place]));
      return was && is ? comparer(released, current, verb === 'takes')(`${route} ${verb} `, was, is) : [];
    }),
  );
  return [...[...gone('paths'), ...gone('components', 'schemas')].map((name) => `${name} is gone`), ...changed];
}

function comparer(
  released: object,
  current: object,
  isRequest: boolean,
): (at: string, was: Schema, is: Schema) => string[] {
  const seen = new Set<string>();

  function compare(at: string, was: Schema, is: Schema): string[] {
    // A schema can hold itself.
    const pair = JSON.stringify([was, is]);
    if (pair.includes('$ref') && seen.has(pair)) return [];
    seen.add(pair);
    if (isRequest && was.default !== undefined && was.default !== is.default) return [`${at} has another default`];
    const [olds, news] = [variantsOf(released, was), variantsOf(current, is)];
    // Each old request must fit the new schema, and each new answer the old.
    return (isRequest ? olds : news).flatMap((variant) => {
      const others = (isRequest ? news : olds).filter(
        ({ type }) => !type || type === variant.type || (type === 'number' && variant.type === 'integer'),
      );
      const results = others.map((other) =>
        isRequest ? compareVariants(at, variant, other) : compareVariants(at, other, variant),
      );
      const [closest] = results.sort((a, b) => a.length - b.length);
      return closest ?? [`${at} ${isRequest ? 'can no longer' : 'can now'} be ${variant.type ?? 'anything'}`];
    });
  }

  function compareVariants(at: string, was: Schema, is: Schema): string[] {
    const [oldValues, newValues] = [was, is].map((it) => it.enum ?? (it.const === undefined ? undefined : [it.const]));
    const [promised, needed] = (isRequest ? [was, is] : [is, was]).map(({ required = [] }) => required);
    const inner = (key: 'items' | 'additionalProperties'): string[] =>
      typeof was[key] === 'object' && typeof is[key] === 'object' ? compare(`${at}[]`, was[key], is[key]) : [];
    return [
      ...(isRequest && newValues && !oldValues ? [`${at} takes only some values`] : []),
      ...(oldValues ?? [])
        .filter((value) => newValues?.includes(value) === false)
        .map((value) => `${at} lacks ${value}`),
      ...(needed ?? [])
        .filter((name) => !promised?.includes(name))
        .map((name) => `${at}.${name} is now ${isRequest ? 'required' : 'optional'}`),
      ...Object.entries(was.properties ?? {}).flatMap(([name, member]) =>
        is.properties?.[name] ? compare(`${at}.${name}`, member, is.properties[name]) : `${at}.${name} is gone`,
      ),
      ...inner('items'),
      ...inner('additionalProperties'),
    ];
  }

  return compare;
}

/** The alternatives that a schema allows, each of one type, with references followed and `allOf` merged. */
function variantsOf(document: object, schema: Schema): Schema[] {
  const within = (inner: Schema): Schema[] => variantsOf(document, inner);
  if (schema.$ref) return within(valueAt(document, schema.$ref.split('/').slice(1)) as Schema);
  if (schema.allOf) {
    const parts = schema.allOf.flatMap(within);
    const properties = Object.assign({}, ...parts.map((part) => part.properties));
    return [{ type: 'object', properties, required: parts.flatMap(({ required = [] }) => required) }];
  }
  return (schema.anyOf ?? schema.oneOf)?.flatMap(within) ?? [schema.type].flat().map((type) => ({ ...schema, type }));
}
