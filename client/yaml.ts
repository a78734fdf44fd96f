import { type Document, parseDocument, stringify } from 'yaml';

/** Quotes `on` and `no`, which kubectl would read as booleans. */
const SCHEMA_OPTIONS = { compat: 'yaml-1.1', merge: true, aliasDuplicateObjects: false } as const;

export const PRINT_OPTIONS = { lineWidth: 0, flowCollectionPadding: false } as const;

export function toYaml(value: unknown): string {
  return stringify(value, { ...SCHEMA_OPTIONS, ...PRINT_OPTIONS });
}

export function parseYamlDocument(text: string): Document.Parsed {
  return parseDocument(text, SCHEMA_OPTIONS);
}
