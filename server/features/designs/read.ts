import { z } from 'zod';
import { perObject } from '../../../common/collections.ts';
import { type FieldPath, formatPath, valueAt } from '../../../common/field.ts';
import { isRecord, type KubeObject } from '../../../common/object.ts';
import { didYouMean, listed } from '../../../common/text.ts';
import { invalid, type Problem } from './problems.ts';
import { DESIGN_API_VERSION, type DesignSpec, designSpecSchema } from './schema.ts';

export type ReadDesign = { readonly spec: DesignSpec } | { readonly problems: readonly Problem[] };

const MAX_PROBLEMS = 100;
const TYPE_NAMES: Readonly<Record<string, string>> = {
  string: 'text',
  int: 'a whole number',
  number: 'a number',
  boolean: 'true or false',
  array: 'a list',
  object: 'a map',
  record: 'a map',
};

/** Checks the shape of a RouteDesign. What its values mean is checked when it is compiled. */
export const readDesign = perObject((design: KubeObject): ReadDesign => {
  if (design.apiVersion !== DESIGN_API_VERSION) {
    const message = `This release reads designs of apiVersion ${DESIGN_API_VERSION}, not ${design.apiVersion}.`;
    return { problems: [invalid(['apiVersion'], message)] };
  }
  const parsed = designSpecSchema.safeParse(design.spec);
  if (parsed.success) return { spec: parsed.data };
  const problems = parsed.error.issues.slice(0, MAX_PROBLEMS).flatMap((issue) => explain(issue, design));
  return { problems };
});

function explain(issue: z.core.$ZodIssue, design: KubeObject): Problem[] {
  const path = ['spec', ...issue.path] as FieldPath;
  if (issue.code === 'unrecognized_keys') {
    const known = keysAt(path.slice(1));
    return issue.keys.map((key) => {
      const hint = didYouMean(key, known) || ` The fields here are ${listed(known, 'and', 15)}.`;
      return invalid([...path, key], `"${key}" is not a field of a design.${hint}`);
    });
  }
  const value = valueAt(design, path);
  const name = formatPath(path.slice(path.findLastIndex((step) => typeof step === 'string')));
  if (value !== undefined) return [invalid(path, `${name} ${complaint(issue, value)}`)];
  // A misspelt field is reported as such, and not as missing too.
  const siblings = valueAt(design, path.slice(0, -1));
  const isMisspelt = isRecord(siblings) && Object.keys(siblings).some((key) => didYouMean(key, [name]));
  return isMisspelt && path.length > 1 ? [] : [invalid(path, `${name} is missing.`)];
}

function complaint(issue: z.core.$ZodIssue, value: unknown): string {
  switch (issue.code) {
    case 'invalid_type':
      if (issue.expected === 'string' && typeof value !== 'object') {
        return `must be text, but YAML reads it as the ${typeof value} ${value}. Put it in quotes.`;
      }
      return `must be ${TYPE_NAMES[issue.expected] ?? issue.expected}.`;
    case 'invalid_value': {
      const allowed = issue.values.map(String);
      return `must be ${listed(allowed, 'or')}, not ${JSON.stringify(value)}.${didYouMean(String(value), allowed)}`;
    }
    case 'too_small':
      return typeof value === 'number' ? `must be at least ${issue.minimum}.` : 'must not be empty.';
    case 'too_big':
      return `must be at most ${issue.maximum}.`;
    case 'invalid_union':
      return 'must be a number from 1 to 65535, or the name of a port.';
    case 'invalid_key':
      return 'needs a name.';
    default:
      return `is not valid: ${issue.message}.`;
  }
}

/** The fields that the schema allows at a place in the spec. */
function keysAt(path: FieldPath): string[] {
  const unwrap = (schema: unknown): unknown =>
    schema instanceof z.ZodOptional || schema instanceof z.ZodLazy ? unwrap(schema.unwrap()) : schema;
  let schema: unknown = designSpecSchema;
  for (const step of path) {
    if (schema instanceof z.ZodArray) schema = unwrap(schema.element);
    else if (schema instanceof z.ZodObject) schema = unwrap(schema.shape[step]);
  }
  return schema instanceof z.ZodObject ? Object.keys(schema.shape) : [];
}
