import { Trash2, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { draft, useDraftEntry } from '@/client/draft';
import { graphql } from '@/client/generated';
import { plainRef, type Ref } from '@/client/refs';
import { useViewQuery } from '@/client/use-query';
import { keyOfRef } from '@/common/object';
import { counted } from '@/common/text';
import { parseSingleYaml } from '@/common/yaml/read';
import { CodeEditor } from '@/components/editor/code-editor';
import { draftMarkers } from '@/components/editor/markers';
import { FindingList } from '@/components/findings/finding-list';
import { useAddressOfNew } from '@/components/forms/use-address';
import { useFormDraft } from '@/components/forms/use-form-draft';
import { Button } from '@/components/ui/button';
import { Card, Page } from '@/components/ui/page';
import { Notice } from '@/components/ui/states';
import { CopyButton, DownloadButton } from '@/components/ui/take-away';
import { DraftChanges } from '../draft-changes';
import { BGP_PAGE } from '../parts';
import { BGP_PEER } from './configuration';
import { PeeringForm } from './peering-form';

const ChecksQuery = graphql(`
  query BgpEditChecks($view: ViewInput!, $ref: ObjectRefInput!, $name: String!) {
    state(view: $view) {
      findings(filter: { object: $ref, folded: true }) { items { ...FindingFields } }
      bgp { configurations(text: $name, first: 500) { items { ref { ...RefFields } nodeCount generator { name advice } } } }
      metalLb { peers(first: 500) { items { ref { ...RefFields } nodes(first: 0) { totalCount } } } }
    }
  }
`);

const StoredQuery = graphql(`
  query BgpEditStored($view: ViewInput!, $ref: ObjectRefInput!) {
    state(view: $view) { object(ref: $ref) { ref { name } } }
  }
`);

const SchemaQuery = graphql(`
  query BgpEditSchema($view: ViewInput!, $apiVersion: String!, $kind: String!) {
    state(view: $view) { jsonSchema(apiVersion: $apiVersion, kind: $kind) }
  }
`);

export interface Start {
  readonly initialRef: Ref;
  readonly original: string;
  readonly isStored: boolean;
  readonly onDrafted?: (ref: Ref) => void;
}

/** A form and the YAML side by side, with what they do to the nodes. Each keystroke goes into the draft. */
export function ConfigurationEditor({ start }: { start: Start }): ReactNode {
  const { isStored } = start;
  const manifest = useFormDraft({ ...start, keepsIdentity: isStored });
  useAddressOfNew(manifest, isStored);
  const { ref, text, fault, isInDraft } = manifest;
  const parsed = parseSingleYaml(text);
  const isDeleted = useDraftEntry(ref)?.manifest === null;
  const checks = useViewQuery(ChecksQuery, { ref: plainRef(ref), name: ref.name }, { draft: 'always' });
  const namesake = useViewQuery(StoredQuery, { ref: plainRef(ref) }, { draft: 'never', pause: isStored }).data?.state
    .object;
  const schema = useViewQuery(
    SchemaQuery,
    { apiVersion: ref.apiVersion, kind: ref.kind },
    { draft: 'never', live: false },
  ).data?.state.jsonSchema;
  const findings = checks.data?.state.findings.items ?? [];
  const use = checks.data?.state.bgp.configurations.items.find((item) => keyOfRef(item.ref) === keyOfRef(ref));
  const peer = checks.data?.state.metalLb.peers.items.find((item) => keyOfRef(item.ref) === keyOfRef(ref));
  const nodeCount = use?.nodeCount ?? peer?.nodes.totalCount;
  const noun = ref.kind === BGP_PEER.kind ? 'peer' : 'configuration';

  return (
    <Page
      fill
      title={isStored || isInDraft ? ref.name : `New ${noun}`}
      parent={BGP_PAGE}
      description={nodeCount !== undefined && `Selects ${counted(nodeCount, 'node')}. Edits go into your draft.`}
      actions={
        <>
          {isInDraft && (
            <Button icon={Undo2} onClick={manifest.revert}>
              Take out of the draft
            </Button>
          )}
          {isStored && !isDeleted && (
            <Button variant="danger" icon={Trash2} onClick={() => draft.add({ deletions: [ref] })}>
              Delete in the draft
            </Button>
          )}
        </>
      }
    >
      {use?.generator && (
        <Notice tone="warning">
          {use.generator.name} generates this configuration, and will overwrite an edit. {use.generator.advice}
        </Notice>
      )}
      {isDeleted && <Notice tone="warning">Your draft deletes this {noun}.</Notice>}
      <div className="grid min-h-0 grow grid-cols-[minmax(0,2fr)_minmax(0,3fr)] gap-4">
        <Card flush title="Form" className="min-h-0">
          <div className="relative h-full overflow-y-auto p-4">
            <fieldset disabled={isDeleted || 'problem' in parsed} className="min-w-0">
              <PeeringForm configuration={ref} text={text} onChange={manifest.setFormText} isNew={!isStored} />
            </fieldset>
          </div>
        </Card>
        <div className="flex min-h-0 flex-col gap-3">
          <Card
            flush
            title="YAML"
            className="min-h-44 grow basis-0"
            actions={
              <>
                <CopyButton text={text} />
                <DownloadButton text={text} fileName={`${ref.name}.yaml`} />
              </>
            }
          >
            <CodeEditor
              label="Manifest"
              value={text}
              onChange={isDeleted ? undefined : manifest.setText}
              schema={schema}
              markers={fault ? [fault] : draftMarkers(ref, findings, checks.error)}
            />
          </Card>
          <div className="relative flex max-h-2/3 flex-col gap-3 overflow-y-auto empty:hidden">
            {fault && (
              <Notice tone="error" title={`Line ${fault.line} keeps this out of the draft`}>
                {fault.message}
              </Notice>
            )}
            {checks.error && <Notice tone="error">{checks.error.message}</Notice>}
            {namesake && (
              <Notice tone="warning">
                A {noun} named {namesake.ref.name} exists. This would replace it.
              </Notice>
            )}
            <DraftChanges />
            {findings.length > 0 && (
              <Card flush title="Findings" className="shrink-0">
                <FindingList findings={findings} />
              </Card>
            )}
          </div>
        </div>
      </div>
    </Page>
  );
}
