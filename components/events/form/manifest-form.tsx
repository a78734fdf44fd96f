import { withTheme } from '@rjsf/core';
import type { Experimental_DefaultFormStateBehavior, ValidatorType } from '@rjsf/utils';
import { type ReactNode, useMemo } from 'react';
import type { JsonRecord } from '@/common/object';
import { isRecord } from '@/common/object';
import { yamlValueOf } from '@/common/yaml/read';
import { objectOr, withoutLeftovers } from '@/components/editor/form-values';
import { Input, Labelled } from '@/components/ui/fields';
import { useNamespaces } from '@/components/ui/namespace-select';
import { Notice } from '@/components/ui/states';
import { TRIGGER } from '../links';
import { FIELDS, type FormContext } from './fields';
import { formSchemaOf, withSourceFields } from './form-schema';
import { THEME } from './theme';

const Form = withTheme({ ...THEME, fields: FIELDS });

/** The usual validator compiles code, which the pages' policy forbids. Findings and the plan's dry run do that work. */
const NO_VALIDATION: ValidatorType = {
  isValid: () => true,
  rawValidation: () => ({}),
  validateFormData: () => ({ errors: [], errorSchema: {} }),
};

const NO_DEFAULTS: Experimental_DefaultFormStateBehavior = {
  emptyObjectFields: 'skipDefaults',
  arrayMinItems: { populate: 'never' },
  constAsDefaults: 'never',
};

/** What is drawn for a kind with no schema. */
const OPEN_SPEC = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true };

interface Props {
  readonly text: string;
  readonly onChange: (manifest: unknown) => void;
  /** Of `spec`. */
  readonly schema: unknown;
  /** A stored object keeps its name and namespace. */
  readonly isStored: boolean;
}

export function ManifestForm({ text, onChange, schema, isStored }: Props): ReactNode {
  const value = useMemo(() => yamlValueOf(text), [text]);
  const manifest = isRecord(value) ? value : undefined;
  const isTrigger = manifest?.kind === TRIGGER.kind;
  const schemaText = JSON.stringify(schema ?? OPEN_SPEC);
  const form = useMemo(() => {
    const spec: unknown = JSON.parse(schemaText);
    return formSchemaOf(isTrigger ? spec : withSourceFields(spec));
  }, [schemaText, isTrigger]);
  const namespaces = useNamespaces();
  const metadata = objectOr(manifest?.metadata);
  const namespace = String(metadata.namespace ?? '');
  const context = useMemo((): FormContext => ({ namespace: namespace || 'default' }), [namespace]);
  if (!manifest) return <Notice>The form comes back once the YAML can be read.</Notice>;

  function change(changes: JsonRecord): void {
    onChange(withoutLeftovers({ ...manifest, ...changes }, manifest));
  }

  return (
    <div className="flex flex-col gap-3">
      {!isStored && (
        <div className="grid grid-cols-2 gap-3 border-b pb-4">
          <Labelled label="Name">
            <Input
              value={String(metadata.name ?? '')}
              onChange={(name) => change({ metadata: { ...metadata, name } })}
            />
          </Labelled>
          <Labelled label="Namespace">
            <Input
              suggestions={namespaces}
              value={namespace}
              onChange={(next) => change({ metadata: { ...metadata, namespace: next || undefined } })}
            />
          </Labelled>
        </div>
      )}
      {!schema && <Notice>This kind has no schema. Beyond what every source has, write its spec as YAML.</Notice>}
      <Form
        tagName="div"
        schema={form.schema}
        uiSchema={form.uiSchema}
        formData={objectOr(manifest.spec)}
        formContext={context}
        validator={NO_VALIDATION}
        experimental_defaultFormStateBehavior={NO_DEFAULTS}
        onChange={({ formData }) => change({ spec: formData })}
      >
        <span hidden />
      </Form>
    </div>
  );
}
