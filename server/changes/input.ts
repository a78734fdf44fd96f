import type { ObjectRef } from '../../common/object.ts';

export interface RefInput extends Omit<ObjectRef, 'namespace'> {
  readonly namespace?: string | null;
}

export function refFrom({ apiVersion, kind, namespace, name }: RefInput): ObjectRef {
  return { apiVersion, kind, namespace: namespace || undefined, name };
}

export type WithoutNulls<Input> = { [Name in keyof Input]: Exclude<Input[Name], null> };

/** GraphQL has two ways to leave an argument out; our functions know one. */
export function withoutNulls<Input extends object>(input: Input): WithoutNulls<Input> {
  const given = Object.entries(input).filter(([, value]) => value !== null && value !== undefined);
  return Object.fromEntries(given) as WithoutNulls<Input>;
}
