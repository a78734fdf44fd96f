// How react-jsonschema-form draws with our primitives.
import type { ThemeProps } from '@rjsf/core';
import type {
  ArrayFieldItemTemplateProps,
  ArrayFieldTemplateProps,
  BaseInputTemplateProps,
  FieldTemplateProps,
  ObjectFieldTemplateProps,
  WidgetProps,
} from '@rjsf/utils';
import { Plus, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button, IconButton } from '@/components/ui/button';
import { Input, Select, TextArea } from '@/components/ui/fields';

export const THEME: ThemeProps = {
  templates: { FieldTemplate, ObjectFieldTemplate, ArrayFieldTemplate, ArrayFieldItemTemplate, BaseInputTemplate },
  widgets: { SelectWidget },
};

/** These draw several controls, each with a label of its own. */
const COMPOSITE_FIELDS = ['destination', 'filters', 'pairs'];

function FieldTemplate(props: FieldTemplateProps): ReactNode {
  const { id, schema, uiSchema, required, rawDescription, fieldPathId, formData, children } = props;
  const name = fieldPathId.path.at(-1);
  const ownField = uiSchema?.['ui:field'];
  if (typeof name !== 'string') return children;
  const title = (
    <>
      <span className="font-medium font-mono text-xs">{name}</span>
      {required && <span className="ml-2 text-muted text-xs">required</span>}
    </>
  );
  const hint = rawDescription && (
    <p title={rawDescription} className="line-clamp-2 text-muted text-xs">
      {rawDescription}
    </p>
  );
  if (schema.type === 'object' && !ownField) {
    return (
      <Group title={title} startsOpen={Boolean(required) || formData !== undefined || name === 'ceOverrides'}>
        {hint}
        {children}
      </Group>
    );
  }
  const isComposite = schema.type === 'array' || COMPOSITE_FIELDS.includes(String(ownField));
  return (
    <div className="flex min-w-0 flex-col gap-1">
      {isComposite ? <p>{title}</p> : <label htmlFor={id}>{title}</label>}
      {children}
      {hint}
    </div>
  );
}

/** Drawn only once opened, as a pod template has many hundreds of fields. */
function Group({
  title,
  startsOpen,
  children,
}: {
  title: ReactNode;
  startsOpen: boolean;
  children: ReactNode;
}): ReactNode {
  const [isOpen, setOpen] = useState(startsOpen);
  return (
    <details
      open={isOpen}
      onToggle={(event) => event.target === event.currentTarget && setOpen(event.currentTarget.open)}
    >
      <summary className="w-fit">{title}</summary>
      {isOpen && <div className="mt-2 ml-1 flex flex-col gap-2 border-l-2 pl-3">{children}</div>}
    </details>
  );
}

function ObjectFieldTemplate({ properties }: ObjectFieldTemplateProps): ReactNode {
  return <div className="flex min-w-0 grow flex-col gap-3">{properties.map(({ content }) => content)}</div>;
}

function ArrayFieldTemplate({ items, onAddClick, fieldPathId }: ArrayFieldTemplateProps): ReactNode {
  return (
    <div className="flex min-w-0 grow flex-col gap-1.5">
      {items}
      <Button small variant="quiet" icon={Plus} className="self-start" onClick={onAddClick}>
        {`Add to ${fieldPathId.path.findLast((step) => typeof step === 'string')}`}
      </Button>
    </div>
  );
}

function ArrayFieldItemTemplate({ children, buttonsProps, index, schema }: ArrayFieldItemTemplateProps): ReactNode {
  return (
    <div className={`flex items-start gap-1 ${schema.type === 'object' ? 'rounded-md border p-2' : ''}`}>
      <div className="flex min-w-0 grow flex-col">{children}</div>
      <IconButton label={`Remove ${schema.title} ${index + 1}`} icon={X} onClick={buttonsProps.onRemoveItem} />
    </div>
  );
}

function BaseInputTemplate({ id, value, onChange, placeholder, schema }: BaseInputTemplateProps): ReactNode {
  const control = {
    id,
    placeholder,
    'aria-label': schema.title,
    value: String(value ?? ''),
    onChange: (text: string) => onChange(text === '' ? undefined : text),
  };
  // An input would drop the line breaks.
  if (control.value.includes('\n')) return <TextArea rows={4} {...control} />;
  return <Input type={schema.type === 'string' ? 'text' : 'number'} {...control} />;
}

function SelectWidget({ id, value, onChange, placeholder, schema }: WidgetProps): ReactNode {
  const allowed: readonly unknown[] = schema.enum ?? [true, false];
  const shown = [...new Set([...allowed, value ?? ''].map(String).filter(Boolean))];
  return (
    <Select
      id={id}
      aria-label={schema.title}
      value={String(value ?? '')}
      onChange={(text) => onChange(allowed.find((choice) => String(choice) === text))}
      choices={[{ value: '', label: placeholder ? `Not set (${placeholder})` : 'Not set' }, ...shown]}
    />
  );
}
