import { Split, Trash2, Undo2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { draft, useDraftEntry } from '@/client/draft';
import { graphql } from '@/client/generated';
import type { ObjectFieldsFragment } from '@/client/generated/graphql';
import { designerHref, plainRef, type Ref, refName } from '@/client/refs';
import { useViewQuery } from '@/client/use-query';
import { parsePath } from '@/common/field';
import { keyOfRef, kindIdOf } from '@/common/object';
import { commentsIn } from '@/common/yaml/comments';
import { locateIn } from '@/common/yaml/locate';
import { CodeEditor } from '@/components/editor/code-editor';
import { draftMarkers } from '@/components/editor/markers';
import { useManifestDraft } from '@/components/editor/use-manifest-draft';
import { FindingList } from '@/components/findings/finding-list';
import { Button, ButtonLink } from '@/components/ui/button';
import { ObjectLink } from '@/components/ui/object-link';
import { Card, Page } from '@/components/ui/page';
import { Answer, Empty, Notice } from '@/components/ui/states';
import { Tabs } from '@/components/ui/tabs';
import { CopyButton, DownloadButton } from '@/components/ui/take-away';
import { Conditions } from './conditions';

graphql(`
  fragment ObjectFields on KubeObject {
    ref { ...RefFields }
    manifest yaml isTrimmed
    written { text line }
    location { file line }
    generatedFrom { ...RefFields }
    managedBy { name advice }
    conditions { type status reason message }
  }
`);

const ObjectChecksQuery = graphql(`
  query ObjectChecks($view: ViewInput!, $ref: ObjectRefInput!) {
    state(view: $view) { findings(filter: { object: $ref, folded: true }) { items { ...FindingFields } } }
  }
`);

const SchemaQuery = graphql(`
  query KindSchema($view: ViewInput!, $apiVersion: String!, $kind: String!) {
    state(view: $view) { jsonSchema(apiVersion: $apiVersion, kind: $kind) }
  }
`);

const ROUTE_KINDS = /^(RouteDesign|VirtualService|HTTPRoute|Ingress)\./;

interface Props {
  readonly objectRef: Ref;
  /** Undefined for an object that only the draft has. */
  readonly object: ObjectFieldsFragment | undefined;
  readonly fieldPath: string;
}

export function ObjectView({ objectRef, object, fieldPath }: Props): ReactNode {
  const original = object?.written?.text ?? object?.manifest ?? '';
  const manifest = useManifestDraft({
    initialRef: objectRef,
    original,
    isStored: Boolean(object),
    keepsIdentity: true,
  });
  const [tab, setTab] = useState<'manifest' | 'stored'>('manifest');
  const [highlightedLines] = useState(() => (fieldPath ? [lineOfField(manifest.text, fieldPath)] : []));
  const entry = useDraftEntry(objectRef);
  const isDeleted = entry?.manifest === null;
  const checks = useViewQuery(ObjectChecksQuery, { ref: plainRef(objectRef) }, { draft: 'always' });
  const { apiVersion, kind } = objectRef;
  const schema = useViewQuery(SchemaQuery, { apiVersion, kind }, { draft: 'never', live: false }).data?.state
    .jsonSchema;

  const findings = checks.data?.state.findings.items ?? [];
  const markers = manifest.isInDraft
    ? draftMarkers(objectRef, findings, checks.error)
    : findings
        .filter((finding) => keyOfRef(finding.object) === keyOfRef(objectRef))
        .map(({ severity, message, code, path }) => ({
          severity,
          message,
          code,
          line: lineOfField(manifest.text, path),
        }));
  // A finding names a line of the file until the draft has a text of its own.
  const firstLine = manifest.isInDraft ? 1 : (object?.written?.line ?? 1);
  // A manifest that the user has added is whole, whatever is kept of the stored object.
  const isPartial = object?.isTrimmed && !entry?.manifest;
  const isEditable = !object?.generatedFrom && !isPartial && !isDeleted;
  const isPredicted = object?.generatedFrom && object.generatedFrom.kind !== 'RouteDesign';
  const hasNewComment =
    object && manifest.isInDraft && commentsIn(manifest.text).some(({ text }) => !original.includes(text));
  const shownText = tab === 'stored' && object ? object.yaml : manifest.text;
  return (
    <Page
      fill
      title={`${object?.ref.kindLabel ?? kind} ${refName(objectRef)}`}
      description={object?.location && `${object.location.file}:${object.location.line}`}
      actions={
        <>
          {(manifest.isInDraft || manifest.fault) && (
            <Button icon={Undo2} onClick={manifest.revert}>
              Take out of the draft
            </Button>
          )}
          {ROUTE_KINDS.test(kindIdOf(objectRef)) && !isPredicted && (
            <ButtonLink icon={Split} href={designerHref(objectRef)}>
              Open in the designer
            </ButtonLink>
          )}
          {object && !object.generatedFrom && !isDeleted && (
            <Button variant="danger" icon={Trash2} onClick={() => draft.add({ deletions: [objectRef] })}>
              Delete in the draft
            </Button>
          )}
        </>
      }
    >
      {object?.generatedFrom && (
        <Notice>
          This is generated from <ObjectLink object={object.generatedFrom} />. Make changes there.
        </Notice>
      )}
      {object?.managedBy && !object.generatedFrom && (
        <Notice tone={manifest.isInDraft ? 'warning' : 'neutral'}>
          Managed by {object.managedBy.name}. {object.managedBy.advice}
        </Notice>
      )}
      {isPartial && (
        <Notice>
          Signalbox keeps only the part of this object that it reads, so it cannot be edited here. To change it, add its
          whole manifest.
        </Notice>
      )}
      {isDeleted && <Notice tone="warning">Your draft deletes this object.</Notice>}
      <div className="grid min-h-0 grow grid-cols-[minmax(0,3fr)_minmax(0,2fr)] gap-4">
        <Card flush>
          <Tabs
            label="YAML"
            className="h-full"
            value={tab}
            onChange={setTab}
            tabs={[
              { value: 'manifest', label: 'Manifest' },
              ...(object ? [{ value: 'stored', label: 'With status' } as const] : []),
            ]}
            actions={
              <>
                {isEditable && tab === 'manifest' && (
                  <span className="mr-2 text-muted text-xs">Edits go into your draft</span>
                )}
                <CopyButton text={shownText} />
                <DownloadButton text={shownText} fileName={`${objectRef.name}.yaml`} />
              </>
            }
          >
            {tab === 'stored' ? (
              <CodeEditor key="stored" label="Object with status" value={shownText} />
            ) : (
              <CodeEditor
                key="manifest"
                label="Manifest"
                value={shownText}
                onChange={isEditable ? manifest.setText : undefined}
                schema={schema}
                firstLine={firstLine}
                markers={manifest.fault ? [manifest.fault] : markers}
                highlightedLines={highlightedLines}
              />
            )}
          </Tabs>
        </Card>
        <div className="flex flex-col gap-4 overflow-y-auto *:shrink-0">
          {manifest.fault && (
            <Notice tone="error" title={`Line ${manifest.fault.line + firstLine - 1} cannot be read yet`}>
              {manifest.fault.message}
            </Notice>
          )}
          {object && entry?.merge && !isDeleted && (
            <Notice>
              This text is merged into the stored object, as by kubectl apply. Fields that others set stay.
            </Notice>
          )}
          {hasNewComment && <Notice>Only fields are applied. The comments that you write here are not stored.</Notice>}
          <Card flush title="Findings">
            <Answer of={checks}>
              {() => (findings.length > 0 ? <FindingList findings={findings} /> : <Empty title="No findings" />)}
            </Answer>
          </Card>
          {object && object.conditions.length > 0 && <Conditions conditions={object.conditions} />}
        </div>
      </div>
    </Page>
  );
}

function lineOfField(text: string, path: string): number {
  return locateIn({ file: '', text, offset: 0, line: 1 }, parsePath(path)).line;
}
