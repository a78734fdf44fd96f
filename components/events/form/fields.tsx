// The parts of a form that a schema alone would draw poorly.
import type { FieldProps, RJSFSchema } from '@rjsf/utils';
import { type ReactNode, useState } from 'react';
import { parseSingleYaml, toYaml } from '@/common/yaml/read';
import { objectOr } from '@/components/editor/form-values';
import { Input, TextArea } from '@/components/ui/fields';
import { DestinationPicker, useSinks } from './destination-picker';
import { FiltersEditor } from './filters-editor';
import type { FieldName } from './form-schema';
import { PairsEditor } from './pairs-editor';

export interface FormContext {
  readonly namespace: string;
}

type Props = FieldProps<unknown, RJSFSchema, FormContext>;

export const FIELDS: Readonly<Record<FieldName, (props: Props) => ReactNode>> = {
  destination: ({ name, formData, onChange, fieldPathId, registry }) => (
    <DestinationPicker
      name={name}
      home={registry.formContext.namespace}
      value={objectOr(formData)}
      onChange={(value) => onChange(value, fieldPathId.path)}
    />
  ),
  filters: ({ formData, onChange, fieldPathId }) => (
    <FiltersEditor value={formData} onChange={(value) => onChange(value, fieldPathId.path)} />
  ),
  pairs: ({ name, formData, onChange, fieldPathId }) => (
    <PairsEditor
      noun={NOUNS.get(name) ?? 'entry'}
      value={formData}
      onChange={(value) => onChange(value, fieldPathId.path)}
    />
  ),
  broker: BrokerField,
  yaml: YamlField,
};

const NOUNS: ReadonlyMap<string, string> = new Map([
  ['extensions', 'extension'],
  ['attributes', 'attribute'],
  ['matchLabels', 'label'],
]);

function BrokerField({ formData, onChange, fieldPathId, registry }: Props): ReactNode {
  const brokers = useSinks(registry.formContext.namespace).filter(({ kind }) => kind === 'Broker');
  return (
    <Input
      id={fieldPathId.$id}
      suggestions={brokers.map(({ name }) => name)}
      value={String(formData ?? '')}
      onChange={(text) => onChange(text || undefined, fieldPathId.path)}
    />
  );
}

/** For a value that the schema leaves open. */
function YamlField({ formData, onChange, fieldPathId, schema }: Props): ReactNode {
  const [typed, setTyped] = useState<{ text: string; isValid: boolean }>();
  function change(text: string): void {
    const parsed = parseSingleYaml(text);
    const isValid = 'value' in parsed;
    setTyped({ text, isValid });
    if (isValid) onChange(parsed.value ?? undefined, fieldPathId.path);
  }
  return (
    <TextArea
      id={fieldPathId.$id}
      rows={schema.type === 'object' ? 6 : 1}
      placeholder="YAML"
      aria-invalid={typed?.isValid === false}
      value={typed?.text ?? (formData === undefined ? '' : toYaml(formData).trimEnd())}
      onChange={change}
      onBlur={() => typed?.isValid && setTyped(undefined)}
    />
  );
}
