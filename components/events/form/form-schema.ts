import type { RJSFSchema, UiSchema } from '@rjsf/utils';
import type { JsonRecord } from '@/common/object';
import { objectOr } from '@/components/editor/form-values';

export interface FormSchema {
  readonly schema: RJSFSchema;
  readonly uiSchema: UiSchema;
}

/** The editors of our own, which `fields.tsx` supplies. */
export type FieldName = 'destination' | 'broker' | 'filters' | 'pairs' | 'yaml';

const DESTINATIONS = ['sink', 'subscriber', 'reply', 'deadLetterSink'];
const LEADING = ['broker', 'sink', 'subscriber', 'schedule', 'timezone', 'filters', 'filter'];
const TRAILING = ['ceOverrides'];

/**
 * Cuts a CRD's schema down to what draws a form. `oneOf`, patterns and the like only validate, which the API server
 * does; and a default is shown as a hint, so that nothing is written that the user did not type.
 */
export function formSchemaOf(crdSchema: unknown, name = 'spec'): FormSchema {
  const source = objectOr(crdSchema);
  const described = {
    title: name,
    description: typeof source.description === 'string' ? source.description : undefined,
  };
  const field = ownFieldFor(name, source);
  if (field) return { schema: { ...described, type: typeOfField(field, source) }, uiSchema: { 'ui:field': field } };

  if (source.type === 'array') {
    const item = formSchemaOf(source.items, `${name} item`);
    return { schema: { ...described, type: 'array', items: item.schema }, uiSchema: { items: item.uiSchema } };
  }
  if (isGroup(source)) {
    const required = Array.isArray(source.required) ? source.required.map(String) : [];
    const members = Object.entries(objectOr(source.properties))
      .map(([key, member]) => ({ key, ...formSchemaOf(member, key) }))
      .sort((a, b) => rankOf(a, required) - rankOf(b, required));
    const properties = Object.fromEntries(members.map(({ key, schema }) => [key, schema]));
    return {
      schema: { ...described, type: 'object', properties, required },
      uiSchema: Object.fromEntries(members.map(({ key, uiSchema }) => [key, uiSchema])),
    };
  }
  const choices = Array.isArray(source.enum) ? source.enum : undefined;
  return {
    schema: { ...described, type: source.type as RJSFSchema['type'], ...(choices && { enum: choices }) },
    uiSchema: {
      'ui:placeholder': source.default === undefined ? undefined : String(source.default),
      // Three states, as a checkbox cannot leave a field unset.
      ...(source.type === 'boolean' && { 'ui:widget': 'select' }),
    },
  };
}

/** Every source has `sink` and `ceOverrides`, though its CRD may leave them undescribed. */
export function withSourceFields(specSchema: unknown): JsonRecord {
  const spec = objectOr(specSchema);
  const extensions = {
    type: 'object',
    additionalProperties: { type: 'string' },
    description: 'Attributes to set on each event.',
  };
  const properties = objectOr(spec.properties);
  const mayHave = (key: string): boolean => key in properties || spec['x-kubernetes-preserve-unknown-fields'] === true;
  return {
    ...spec,
    properties: {
      ...(mayHave('sink') && { sink: { type: 'object' } }),
      ...properties,
      ...(mayHave('ceOverrides') && { ceOverrides: { type: 'object', properties: { extensions } } }),
    },
  };
}

function ownFieldFor(name: string, source: JsonRecord): FieldName | undefined {
  const members = objectOr(source.properties);
  if (DESTINATIONS.includes(name) && source.type === 'object' && (!isGroup(source) || 'ref' in members))
    return 'destination';
  if (name === 'broker' && source.type === 'string') return 'broker';
  if (name === 'filters' && 'cesql' in objectOr(objectOr(source.items).properties)) return 'filters';
  if (isGroup(source) || (source.type === 'array' && source.items)) return undefined;
  if (objectOr(source.additionalProperties).type === 'string' || ['attributes', 'matchLabels'].includes(name))
    return 'pairs';
  return ['string', 'integer', 'number', 'boolean'].includes(String(source.type)) ? undefined : 'yaml';
}

function typeOfField(field: FieldName, source: JsonRecord): RJSFSchema['type'] {
  if (field === 'filters') return 'array';
  return field === 'broker' || (field === 'yaml' && source.type !== 'object') ? 'string' : 'object';
}

function isGroup(source: JsonRecord): boolean {
  return Object.keys(objectOr(source.properties)).length > 0;
}

/** The API server hands out properties in alphabetical order, so what matters most is put first here. */
function rankOf({ key, schema }: FormSchema & { key: string }, required: readonly string[]): number {
  if (LEADING.includes(key)) return LEADING.indexOf(key) - LEADING.length;
  if (TRAILING.includes(key)) return 3;
  if (required.includes(key)) return 0;
  return schema.type === 'object' ? 2 : 1;
}
