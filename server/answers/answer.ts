/** A response may be made of the features' own immutable results. */
export type Answer<Json> = Json extends object ? { readonly [Name in keyof Json]: Answer<Json[Name]> } : Json;
