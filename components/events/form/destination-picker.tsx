import { type ReactNode, useState } from 'react';
import { graphql } from '@/client/generated';
import type { RefFieldsFragment } from '@/client/generated/graphql';
import { useViewQuery } from '@/client/use-query';
import type { JsonRecord } from '@/common/object';
import { keyOfRef, kindLabel } from '@/common/object';
import { objectOr } from '@/components/editor/form-values';
import { Input, Select } from '@/components/ui/fields';
import { useNamespaces } from '@/components/ui/namespace-select';

const SinksQuery = graphql(`
  query EventSinks($view: ViewInput!, $namespace: String!) {
    state(view: $view) { eventSinks(namespace: $namespace, first: 500) { items { ref { ...RefFields } } } }
  }
`);

export function useSinks(namespace: string): RefFieldsFragment[] {
  const { data } = useViewQuery(SinksQuery, { namespace }, { draft: 'always' });
  return data?.state.eventSinks.items.map(({ ref }) => ref) ?? [];
}

interface Props {
  /** The field's name: `sink`, `subscriber`. */
  readonly name: string;
  /** The namespace of the object that is being edited. */
  readonly home: string;
  readonly value: JsonRecord;
  readonly onChange: (value: JsonRecord) => void;
}

/** Offers what is addressable, or takes a URI. Other members, such as CACerts, are left as they are. */
export function DestinationPicker({ name, home, value, onChange }: Props): ReactNode {
  const [browsed, setBrowsed] = useState<string>();
  const written = objectOr(value.ref);
  const text = (member: unknown): string => (typeof member === 'string' ? member : '');
  const namespace = value.ref ? text(written.namespace) || home : (browsed ?? home);
  const current = {
    apiVersion: text(written.apiVersion),
    kind: text(written.kind),
    namespace,
    name: text(written.name),
  };
  const chosen = value.ref ? keyOfRef(current) : '';
  const sinks = useSinks(namespace);
  const namespaces = new Set([home, ...useNamespaces(), namespace]);

  function choose(key: string): void {
    const sink = sinks.find((each) => keyOfRef(each) === key);
    const ref = sink && {
      apiVersion: sink.apiVersion,
      kind: sink.kind,
      name: sink.name,
      ...(namespace !== home && { namespace }),
    };
    // A whole URI cannot stand beside a ref, nor a path without one.
    onChange({ ...value, ref, uri: Boolean(ref) === Boolean(value.ref) ? value.uri : undefined });
  }

  function browse(next: string): void {
    setBrowsed(next);
    if (value.ref) onChange({ ...value, ref: { ...written, namespace: next === home ? undefined : next } });
  }

  return (
    <div className="grid grid-cols-[minmax(0,2fr)_minmax(0,1fr)] gap-1.5">
      <Select aria-label={name} value={chosen} onChange={choose}>
        <option value="">{value.uri && !value.ref ? 'The URI below' : 'Choose one, or give a URI below'}</option>
        {chosen && !sinks.some((sink) => keyOfRef(sink) === chosen) && (
          <option value={chosen}>{`${kindLabel(current)} ${current.name}`}</option>
        )}
        {sinks.map((sink) => (
          <option key={keyOfRef(sink)} value={keyOfRef(sink)}>{`${sink.kindLabel} ${sink.name}`}</option>
        ))}
      </Select>
      <Select aria-label={`Namespace of the ${name}`} value={namespace} onChange={browse} choices={[...namespaces]} />
      <Input
        mono
        aria-label={`URI of the ${name}`}
        className="col-span-2"
        placeholder={value.ref ? 'A path, if it needs one: /events' : 'https://example.com/events'}
        value={text(value.uri)}
        onChange={(uri) => onChange({ ...value, uri: uri || undefined })}
      />
    </div>
  );
}
