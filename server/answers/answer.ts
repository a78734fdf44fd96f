import type { z } from 'zod';

/** JSON that fits a schema. It is read-only throughout, so that it can be made of the features' own results. */
export type Answer<Schema extends z.ZodType> = DeepReadonly<z.infer<Schema>>;

type DeepReadonly<Json> = Json extends object ? { readonly [Name in keyof Json]: DeepReadonly<Json[Name]> } : Json;
