import type { z } from 'zod';

/** A response may be made of the features' own immutable results. */
export type Answer<Json> = Json extends object ? { readonly [Name in keyof Json]: Answer<Json[Name]> } : Json;

/** What is answered for a schema. */
export type Presented<Schema> = Answer<z.infer<Schema>>;
