import { X } from 'lucide-react';
import { type FormEvent, type ReactNode, useState } from 'react';
import { graphql } from '@/client/generated';
import type { Ref } from '@/client/refs';
import { useViewQuery } from '@/client/use-query';
import { yamlValueOf } from '@/common/yaml/read';
import { mapAt, withField } from '@/components/editor/form-values';
import { useManifestDraft } from '@/components/editor/use-manifest-draft';
import { Button, IconButton } from '@/components/ui/button';
import { Input, Labelled } from '@/components/ui/fields';
import { Answer } from '@/components/ui/states';
import { DraftChanges } from '../draft-changes';

const StoredNodeQuery = graphql(`
  query BgpStoredNode($view: ViewInput!, $ref: ObjectRefInput!) {
    state(view: $view) { object(ref: $ref) { manifest } }
  }
`);

export function Labels({ name }: { name: string }): ReactNode {
  const ref = { apiVersion: 'v1', kind: 'Node', name };
  return (
    <div className="flex flex-col gap-4 p-4">
      <Answer of={useViewQuery(StoredNodeQuery, { ref }, { draft: 'never' })}>
        {({ state }) => <LabelEditor node={ref} stored={state.object?.manifest} />}
      </Answer>
      <DraftChanges />
    </div>
  );
}

function LabelEditor({ node, stored }: { node: Ref; stored: string | undefined }): ReactNode {
  const manifest = useManifestDraft({
    initialRef: node,
    original: stored ?? '',
    isStored: stored !== undefined,
    keepsIdentity: true,
  });
  const [key, setKey] = useState('');
  const [value, setValue] = useState('');
  const object = yamlValueOf(manifest.text);
  const labels = Object.entries(mapAt(object, ['metadata', 'labels']));

  function setLabel(label: string, text: string | undefined): void {
    manifest.setValue(withField(object, ['metadata', 'labels', label], text));
  }

  function submit(event: FormEvent): void {
    event.preventDefault();
    setLabel(key.trim(), value.trim());
    setKey('');
    setValue('');
  }

  return (
    <>
      <p className="text-muted">Labels decide which configurations select this node. Changes go into your draft.</p>
      <ul aria-label="Labels" className="flex flex-wrap gap-2">
        {labels.map(([label, text]) => (
          <li key={label} className="flex items-center rounded-md border pl-2 font-mono text-xs">
            {`${label}=${text}`}
            <IconButton label={`Remove ${label}`} icon={X} onClick={() => setLabel(label, undefined)} />
          </li>
        ))}
      </ul>
      <form onSubmit={submit} className="flex flex-wrap items-end gap-3">
        <Labelled label="Key" className="w-72">
          <Input mono value={key} onChange={setKey} suggestions={labels.map(([label]) => label)} />
        </Labelled>
        <Labelled label="Value" className="w-52">
          <Input mono value={value} onChange={setValue} />
        </Labelled>
        <Button type="submit" disabled={!key.trim()}>
          Set label
        </Button>
        {manifest.isInDraft && (
          <Button variant="quiet" onClick={manifest.revert}>
            Take out of the draft
          </Button>
        )}
      </form>
    </>
  );
}
